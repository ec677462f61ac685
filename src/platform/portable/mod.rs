//! What stands in for the native libraries in a browser. It is built everywhere, so that tests can compare the two.

mod flow;
pub mod imaging;
