//! What the Societies, People, Relations and History screens share.
