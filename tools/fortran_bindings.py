#!/usr/bin/env python3
"""Writes mpif.h, the module `mpi` and the functions behind them, from <mpi.h>.

Each function converts its arguments with runtime/mpi/fortran/Arguments.h, and
calls C. Those in BY_HAND need more, and stand in that folder.
"""

import argparse
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

HEADERS = Path(__file__).resolve().parent.parent / "runtime" / "include" / "mpi2gpu"

PROTOTYPE = re.compile(r"^(\w+) (MPI_\w+)\(([^)]*)\);", re.MULTILINE)
PARAMETER = re.compile(r"(const )?(\w+) (\**)(\w+)(\[)?")
CONSTANT = re.compile(r"^#define (MPI_\w+) (?:\(\(MPI_\w+\)|\()?(-?\w+)\)?$", re.MULTILINE)
HANDLE = re.compile(r"MPI_(Comm|Datatype|Errhandler|File|Group|Info|Message|Op|Request|Win)")

LEFT_OUT = re.compile(r"MPI_(T_.*|.*_[cf]2[cf]|Comm_spawn.*|Register_datarep|F_.*)")
BY_HAND = re.compile(
    r"MPI_((Wait|Test)(any|some)|.*_[gs]et_attr|Attr_(put|get)|.*_create_(keyval|errhandler)"
    r"|(Keyval|Errhandler)_create|Grequest_start|Buffer_detach|Init(_thread)?|Pcontrol"
    r"|Address|Type_(hvector|hindexed|struct|extent|lb|ub))"
)
# In these, an address is a default INTEGER.
FROM_MPI_1 = re.compile(
    r"MPI_(Address|Type_(hvector|hindexed|struct|extent|lb|ub)|Attr_.*|Keyval_create)"
)
LOGICALS = {"flag", "commute", "reorder", "periods", "remain_dims", "high", "weighted"}
KINDS = {
    "MPI_Aint": "MPI_ADDRESS_KIND",
    "MPI_Offset": "MPI_OFFSET_KIND",
    "MPI_Count": "MPI_COUNT_KIND",
}
# Fortran has no #ifdef to ask for an optional type with, so programs compare it with the null one.
ABSENT_TYPES = ("MPI_INTEGER16", "MPI_REAL2", "MPI_REAL16", "MPI_COMPLEX4", "MPI_COMPLEX32")
# Variables that MPI knows by their addresses. Objects have the names of their blocks built in.
SENTINELS = {
    "BOTTOM": "integer {}",
    "IN_PLACE": "integer {}",
    "STATUS_IGNORE": "integer {}(MPI_STATUS_SIZE)",
    "STATUSES_IGNORE": "integer {}(MPI_STATUS_SIZE,1)",
    "UNWEIGHTED": "integer {}(1)",
    "WEIGHTS_EMPTY": "integer {}(1)",
}
CALLBACKS = [
    f"MPI_{kind}{role}_FN"
    for kind in ("", "COMM_", "TYPE_", "WIN_")
    for role in ("NULL_COPY", "DUP", "NULL_DELETE")
]
# Not in mpif.h, which BLOCK DATA may include and where no interface may stand. Its own name keeps
# a call without this interface, and so without a descriptor, from linking.
SIZEOF = """\
interface MPI_Sizeof
subroutine mpi2gpu_sizeof(x, size, ierror)
type(*) x(..)
integer size, ierror
end subroutine
end interface
interface PMPI_Sizeof
procedure mpi2gpu_sizeof
end interface"""


@dataclass
class Parameter:
    is_const: bool
    type: str
    is_pointer: bool
    name: str
    is_array: bool

    @property
    def is_callback(self) -> bool:
        return self.type.endswith("_function")


@dataclass
class Function:
    result: str
    name: str
    parameters: list[Parameter]

    @property
    def has_error(self) -> bool:
        return self.result == "int" and self.name != "MPI_Pcontrol"


def read_functions() -> list[Function]:
    functions = []
    for result, name, listed in PROTOTYPE.findall((HEADERS / "mpi_functions.h").read_text()):
        parameters = [
            Parameter(bool(const), of, bool(stars or array), word, bool(array))
            for const, of, stars, word, array in PARAMETER.findall(listed)
            if word not in ("argc", "argv")
        ]
        if not LEFT_OUT.fullmatch(name):
            functions.append(Function(result, name, parameters))
    return functions


def read_constants() -> dict[str, int]:
    found: dict[str, str] = dict(CONSTANT.findall((HEADERS / "mpi_constants.h").read_text()))
    in_c = {name: int(found.get(value, value), 0) for name, value in found.items()}
    constants = {
        # Fortran's strings have no terminator.
        name: value - name.startswith("MPI_MAX_")
        for name, value in in_c.items()
        if not LEFT_OUT.fullmatch(name)
    }
    constants |= {
        f"MPI_{field}": in_c[f"MPI_F_{field}"] + 1 for field in ("SOURCE", "TAG", "ERROR")
    }
    constants |= {"MPI_STATUS_SIZE": in_c["MPI_F_STATUS_SIZE"], "MPI_INTEGER_KIND": 4}
    constants |= dict.fromkeys(ABSENT_TYPES, in_c["MPI_DATATYPE_NULL"])
    return constants | dict.fromkeys(KINDS.values(), 8)


def length_of(array: Parameter, function: Function) -> str:
    """How many handles the array has, in C++."""
    if "neighbor" in function.name.lower():
        return "destinations(*comm)" if array.name == "sendtypes" else "sources(*comm)"
    if array.name == "sendtypes":
        return "bufferIn(sendbuf) == MPI_IN_PLACE ? 0 : peers(*comm)"
    if array.name == "recvtypes":
        return "peers(*comm)"
    return "*max_datatypes" if array.name == "array_of_datatypes" else "*count"


def argument_for_c(each: Parameter, function: Function) -> str:
    if HANDLE.fullmatch(each.type):
        if not each.is_pointer:
            return f"handle<{each.type}>(*{each.name})"
        if each.is_array:
            return f"HandleArray<{each.type}>({each.name}, {length_of(each, function)})"
        return f"HandleVariable<{each.type}>({each.name})"
    if each.type == "char":
        return f"{'InText' if each.is_const else 'OutText'}({each.name}, {each.name}_length)"
    if each.is_callback:
        return f"reinterpret_cast<{each.type} *>({each.name})"
    if each.name == "ranges":
        return "reinterpret_cast<int (*)[3]>(ranges)"
    if each.name.endswith("weights"):
        return f"weightsIn({each.name})"
    if each.type in ("void", "MPI_Status"):
        return f"{'bufferIn' if each.type == 'void' else 'statusIn'}({each.name})"
    return each.name if each.is_pointer else f"*{each.name}"


def binding(function: Function) -> str:
    def passed_as(each: Parameter) -> str:
        if each.is_callback:
            return "void *"
        return (
            "int *"
            if HANDLE.fullmatch(each.type) or each.type == "MPI_Status"
            else f"{each.type} *"
        )

    types = {each.name: passed_as(each) for each in function.parameters}
    if function.has_error:
        types["ierror"] = "int *"
    types |= {
        f"{each.name}_length": "size_t " for each in function.parameters if each.type == "char"
    }
    result = "void" if function.result == "int" else function.result
    name = f"{function.name.lower()}_"
    head = f"{name}({', '.join(of + word for word, of in types.items())})"

    arguments = ", ".join(argument_for_c(each, function) for each in function.parameters)
    use = "*ierror =" if function.has_error else "return"
    body = (
        ";" if BY_HAND.fullmatch(function.name) else f" {{ {use} {function.name}({arguments}); }}"
    )
    return f"{result} p{head}{body}\n{result} {head} {{ return p{name}({', '.join(types)}); }}"


def declaration(each: Parameter, function: Function) -> list[str]:
    name = each.name
    is_state = name in ("attribute_val", "extra_state")
    if each.is_callback:
        return [f"external {name}"]
    if each.type == "char":
        return [f"character(*) {name}"]
    if each.type == "void" and not is_state:
        return [f"type(*) {name}(*)", f"!dir$ ignore_tkr {name}"]
    kind = (
        None
        if FROM_MPI_1.fullmatch(function.name)
        else KINDS.get("MPI_Aint" if is_state else each.type)
    )
    of = "logical" if name in LOGICALS else f"integer({kind})" if kind else "integer"
    if each.is_array or each.type == "MPI_Status":
        return [f"{of} {name}(*)", f"!dir$ ignore_tkr(r) {name}"]
    return [f"{of}{'' if each.is_pointer else ', intent(in)'} :: {name}"]


def interface(function: Function, prefix: str) -> list[str]:
    names = [each.name for each in function.parameters] + ["ierror"] * function.has_error
    lines = [
        f"subroutine {prefix}{function.name}({', &'.join(names)})".replace("&", "&\n"),
        "import",
    ]
    for each in function.parameters:
        lines += declaration(each, function)
    text = "\n".join([*lines, *["integer ierror"] * function.has_error, "end subroutine"])
    # C avoids this name, and keyword arguments need it.
    return [re.sub(r"\bindx\b", "index", text)]


def include_file(functions: list[Function]) -> list[str]:
    """It is valid in fixed form and in free form."""
    lines = []
    for name, value in read_constants().items():
        lines += [f"integer {name}", f"parameter ({name}={value})"]
    lines += [
        "integer(8) MPI_DISPLACEMENT_CURRENT",
        "parameter (MPI_DISPLACEMENT_CURRENT=-1)",
    ]
    for name in ("MPI_SUBARRAYS_SUPPORTED", "MPI_ASYNC_PROTECTS_NONBLOCKING"):
        lines += [f"logical {name}", f"parameter ({name}=.false.)"]
    for name, form in SENTINELS.items():
        lines += [form.format(f"MPI_{name}"), f"common /mpi2gpu_{name.lower()}/ MPI_{name}"]
    lines += [f"external {name}" for name in CALLBACKS]
    for function in functions:
        if function.result != "int":
            names = f"{function.name}, P{function.name}".upper()
            of = "real" if function.result == "double" else "integer"
            lines += [f"{of}(8) {names}", f"external {names}"]
    return textwrap.indent("\n".join(lines), " " * 6).splitlines()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("include", type=Path, help="the folder for mpif.h")
    parser.add_argument("sources", type=Path, help="the folder for mpi.f90 and Bindings.cpp")
    folders = parser.parse_args()

    def write(path: Path, comment: str, lines: list[str]) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join([f"{comment} Generated from mpi.h.", *lines, ""]))

    functions = read_functions()
    write(folders.include / "mpif.h", "!", include_file(functions))

    module = ["module mpi", "implicit none", "include 'mpif.h'", "interface"]
    for function in functions:
        if function.result == "int":
            module += interface(function, "") + interface(function, "P")
    module += ["end interface", SIZEOF, "end module"]
    write(folders.sources / "mpi.f90", "!", module)

    opening = [
        '#include "mpi/fortran/Arguments.h"',
        "using namespace mpi2gpu::mpi::fortran;",
        'extern "C" {',
    ]
    write(folders.sources / "Bindings.cpp", "//", [*opening, *map(binding, functions), "}"])


if __name__ == "__main__":
    main()
