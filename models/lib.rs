//! The trained networks, as ONNX files. Each has a card beside it.

pub mod planes;

pub static LEADS: &[u8] = include_bytes!("leads.onnx");
pub static LEADS_EDGE: &[u8] = include_bytes!("leads-edge.onnx");
pub static PUGS: &[u8] = include_bytes!("pugs.onnx");
pub static PUGS_EDGE: &[u8] = include_bytes!("pugs-edge.onnx");
pub static DICE: &[u8] = include_bytes!("dice.onnx");
pub static ARMS: &[u8] = include_bytes!("arms.onnx");
pub static ARMS_EDGE: &[u8] = include_bytes!("arms-edge.onnx");
pub static PULLS: &[u8] = include_bytes!("pulls.onnx");
pub static DOGS: &[u8] = include_bytes!("dogs.onnx");
