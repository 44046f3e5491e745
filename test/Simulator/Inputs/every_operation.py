"""Prints LLVM IR with a function for each operation on each type."""

import itertools

INTEGERS = ["i1", "i8", "i16", "i32", "i64"]
OTHER_INTEGERS = ["i128", "<2 x i16>", "<4 x i8>", "<2 x i32>", "<16 x i8>"]
FLOATS = ["half", "bfloat", "float", "double"]
FLOAT_VECTORS = ["<2 x half>", "<2 x bfloat>", "<2 x float>", "<4 x double>"]

numbers = itertools.count()


def define(operand: str, body: str, result: str = "") -> None:
    """`body` computes %r from %a, %b and %c, and may use the pointer %p."""
    parameters = ", ".join(f"{operand} %{name}" for name in "abc")
    print(f"define void @f{next(numbers)}(ptr %p, {parameters}) {{")
    print(f"{body}\nstore {result or operand} %r, ptr %p\nret void\n}}")


def intrinsics(kind: str, names: str, arity: int, flags: str = "", more: str = "") -> None:
    arguments = ", ".join(f"{kind} %{name}" for name in "abc"[:arity])
    for name in names.split():
        define(kind, f"%r = call {flags} {kind} @llvm.{name}({arguments}{more})")


def comparisons(kind: str, opcode: str, conditions: str) -> None:
    truth = kind.split("x")[0] + "x i1>" if kind.startswith("<") else "i1"
    for condition in conditions.split():
        test = f"%t = {opcode} {condition} {kind} %a, %b"
        define(kind, f"{test}\n%r = select {truth} %t, {kind} %a, {kind} %c")


def integer_operations(kind: str) -> None:
    for opcode in ("add", "sub", "mul", "sdiv", "urem", "and", "shl", "lshr", "ashr"):
        define(kind, f"%r = {opcode} {kind} %a, %b")
    intrinsics(kind, "ctpop bitreverse", 1)
    intrinsics(kind, "abs ctlz cttz", 1, more=", i1 0")
    intrinsics(kind, "smin umax sadd.sat usub.sat", 2)
    intrinsics(kind, "fshl fshr", 3)
    comparisons(kind, "icmp", "eq slt uge")
    define(kind, f"%r = load volatile {kind}, ptr %p")


def float_operations(kind: str, flags: str) -> None:
    for opcode in ("fadd", "fsub", "fmul", "fdiv", "frem"):
        define(kind, f"%r = {opcode} {flags} {kind} %a, %b")
    define(kind, f"%r = fneg {flags} {kind} %a")
    intrinsics(kind, "sqrt fabs floor ceil trunc rint round", 1, flags)
    intrinsics(kind, "minnum maximum minimumnum copysign", 2, flags)
    intrinsics(kind, "fma", 3, flags)
    comparisons(kind, f"fcmp {flags}", "olt une ord ueq")


def conversions(real: str) -> None:
    for integer, sign in itertools.product(INTEGERS, "su"):
        define(real, f"%r = fpto{sign}i {real} %a to {integer}", integer)
        define(real, f"%r = call {integer} @llvm.fpto{sign}i.sat({real} %a)", integer)
        define(integer, f"%r = {sign}itofp {integer} %a to {real}", real)
    for wider in FLOATS[max(2, FLOATS.index(real) + 1) :]:
        define(real, f"%r = fpext {real} %a to {wider}", wider)
        define(wider, f"%r = fptrunc {wider} %a to {real}", real)


def atomics(kind: str, updates: str) -> None:
    for update in updates.split():
        define(kind, f"%r = atomicrmw {update} ptr %p, {kind} %a seq_cst")
    store = f'store atomic {kind} %a, ptr %p syncscope("block") release, align 8'
    define(kind, f"{store}\n%r = load atomic {kind}, ptr %p seq_cst, align 8")


def main() -> None:
    for kind in INTEGERS + OTHER_INTEGERS:
        integer_operations(kind)
    for kind, flags in itertools.product(FLOATS + FLOAT_VECTORS, ["", "fast"]):
        float_operations(kind, flags)
    for kind in INTEGERS[1:]:
        atomics(kind, "xchg add sub and nand or xor max umin uinc_wrap udec_wrap")
    for kind in FLOATS:
        conversions(kind)
        atomics(kind, "fadd fsub fmax")


if __name__ == "__main__":
    main()
