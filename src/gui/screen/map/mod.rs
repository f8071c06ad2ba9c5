pub type MapScreen = super::GmOnly;
