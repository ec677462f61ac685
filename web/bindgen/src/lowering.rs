//! Puts plain SIMD instructions in the place of relaxed ones.

use walrus::ir::{self, BinaryOp, Binop, Instr, InstrSeq, LocalGet, LocalSet, TernOp, TernaryOp, UnaryOp, VisitorMut};
use walrus::{LocalId, Module, ValType};

/// What stands in for an instruction, if anything does. It has two locals to work with.
type Rule = fn(&Instr, [LocalId; 2]) -> Option<Vec<Instr>>;

pub fn rewrite(module: &mut Module, rule: Rule) {
    for (_, function) in module.funcs.iter_local_mut() {
        let (locals, entry) = ([(); 2].map(|()| module.locals.add(ValType::V128)), function.entry_block());
        ir::dfs_pre_order_mut(&mut Rewriter { rule, locals }, function, entry);
    }
}

/// A product and a sum are one of the two results that a relaxed multiply-add may have.
pub fn unfused(instruction: &Instr, [addend, _]: [LocalId; 2]) -> Option<Vec<Instr>> {
    let negation = match instruction {
        Instr::TernOp(TernOp { op: TernaryOp::F32x4RelaxedMadd }) => None,
        Instr::TernOp(TernOp { op: TernaryOp::F32x4RelaxedNmadd }) => Some(ir::Unop { op: UnaryOp::F32x4Neg }.into()),
        _ => return None,
    };
    let product = [set(addend), binary(BinaryOp::F32x4Mul)].into_iter().chain(negation);
    Some(product.chain([get(addend), binary(BinaryOp::F32x4Add)]).collect())
}

/// The compiler relaxes `min` and `max` too, which would leave it to the processor whether they pass over a NaN.
pub fn exact_extreme(instruction: &Instr, [a, b]: [LocalId; 2]) -> Option<Vec<Instr>> {
    let Instr::Binop(Binop { op }) = instruction else { return None };
    let [extreme, differs] = match op {
        BinaryOp::F32x4RelaxedMin => [BinaryOp::F32x4PMin, BinaryOp::F32x4Ne],
        BinaryOp::F32x4RelaxedMax => [BinaryOp::F32x4PMax, BinaryOp::F32x4Ne],
        BinaryOp::F64x2RelaxedMin => [BinaryOp::F64x2PMin, BinaryOp::F64x2Ne],
        BinaryOp::F64x2RelaxedMax => [BinaryOp::F64x2PMax, BinaryOp::F64x2Ne],
        _ => return None,
    }
    .map(binary);
    // If `a` is a NaN then `b`, and otherwise the extreme, which is `a` if `b` is one.
    Some(vec![set(b), set(a), get(b), get(a), get(b), extreme, get(a), get(a), differs, ir::V128Bitselect {}.into()])
}

fn get(local: LocalId) -> Instr {
    LocalGet { local }.into()
}

fn set(local: LocalId) -> Instr {
    LocalSet { local }.into()
}

fn binary(op: BinaryOp) -> Instr {
    Binop { op }.into()
}

struct Rewriter {
    rule: Rule,
    locals: [LocalId; 2],
}

impl VisitorMut for Rewriter {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        for (instruction, place) in std::mem::take(&mut sequence.instrs) {
            let steps = (self.rule)(&instruction, self.locals).unwrap_or_else(|| vec![instruction]);
            sequence.instrs.extend(steps.into_iter().map(|step| (step, place)));
        }
    }
}
