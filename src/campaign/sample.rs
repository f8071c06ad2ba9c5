//! The sample campaign.
