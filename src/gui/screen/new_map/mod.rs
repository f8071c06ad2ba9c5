pub type NewMap = super::GmOnly;
