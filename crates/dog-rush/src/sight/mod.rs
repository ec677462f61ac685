//! What one picture shows of the leads.

pub mod leads;
