#!/usr/bin/env python3
"""Writes the functions that stand in for MPI's under --stats and --trace, from <mpi.h>.

The standard's names for the parameters say which are the peer, the tag and the data. The
functions are made of runtime/mpi/ObservedCall.h.
"""

import argparse
import re
from pathlib import Path

HEADER = Path(__file__).resolve().parent.parent / "runtime/include/mpi2gpu/mpi_functions.h"

PROTOTYPE = re.compile(r"^int MPI_(\w+)\(([^)]*)\);", re.MULTILINE)
PARAMETER_NAME = re.compile(r"(\w+)(?:\[\w*\])*$")

# A call is observed if it may move data or wait. Nearly all of those take one of these handles.
INVOLVES_OTHERS = re.compile(r"MPI_(Comm|File|Message|Request|Win) ")
ALSO_OBSERVED = {"Init", "Init_thread", "Finalize", "Buffer_detach"}
LOCAL = re.compile(
    r".*_(c2f|attr|name|errhandler|[gs]et_info|(get|remote)_group)"
    r"|(Attr|Errhandler|Grequest|File_get|Graph_neighbors|Dist_graph_neighbors).*"
    r"|Comm_(rank|size|group|compare|test_inter|remote_size|get_parent)"
    r"|(Cart|Graph)(dims?)?_(get|rank|coords|shift|map)|Topo_test|Pack_size|Win_shared_query"
)

SENT = "bytesOf(sendcount, sendtype)"
RECEIVED = "bytesOf(recvcount, recvtype)"


def in_place(buffer: str, if_so: str, otherwise: str) -> str:
    return f"({buffer} == MPI_IN_PLACE ? {if_so} : {otherwise})"


def off_root(block: str) -> str:
    """The root of an intercommunicator has no block of its own."""
    return f"(root == MPI_ROOT ? 0 : {block})"


def to_all(types: str) -> str:
    sides = (f"bytesOf(peersOf(comm), {side}counts, {side}{types})" for side in ("recv", "send"))
    return in_place("sendbuf", *sides)


GATHERED = in_place("sendbuf", RECEIVED, SENT)
GATHERED_V = in_place("sendbuf", "ownBytesOf(comm, recvcounts, recvtype)", SENT)
# By the name of the blocking form, in lower case.
BYTES_BY_NAME = {
    "gather": off_root(GATHERED),
    "gatherv": off_root(GATHERED_V),
    "scatter": off_root(in_place("recvbuf", SENT, RECEIVED)),
    "scatterv": off_root(in_place("recvbuf", "ownBytesOf(comm, sendcounts, sendtype)", RECEIVED)),
    "allgather": GATHERED,
    "allgatherv": GATHERED_V,
    "alltoall": f"peersOf(comm) * {GATHERED}",
    "alltoallv": to_all("type"),
    "alltoallw": to_all("types"),
    "reduce_scatter": "bytesOf(sizeOf(comm), recvcounts, datatype)",
    "reduce_scatter_block": "sizeOf(comm) * bytesOf(recvcount, datatype)",
    "neighbor_alltoall": f"destinationsOf(comm) * {SENT}",
    "neighbor_alltoallv": "bytesOf(destinationsOf(comm), sendcounts, sendtype)",
    "neighbor_alltoallw": "bytesOf(destinationsOf(comm), sendcounts, sendtypes)",
    "pack": "bytesOf(incount, datatype)",
    "unpack": "bytesOf(outcount, datatype)",
    "start": "keptBytes(1, request)",
    "startall": "keptBytes(count, array_of_requests)",
}
# For the rest, by the first of these parameters that a function has.
BYTES_BY_PARAMETER = {
    "partitions": "partitions * bytesOf(count, datatype)",
    "sendcount": SENT,
    "target_count": "bytesOf(target_count, target_datatype)",
    "result_addr": "bytesOf(1, datatype)",
    "datatype": "bytesOf(count, datatype)",
}


def first_of(names: list[str], *choices: str) -> str | None:
    return next((choice for choice in choices if choice in names), None)


def bytes_of(function: str, names: list[str]) -> str | None:
    blocking = function.lower().removeprefix("i").removesuffix("_init")
    if blocking in BYTES_BY_NAME:
        return BYTES_BY_NAME[blocking]
    return BYTES_BY_PARAMETER.get(first_of(names, *BYTES_BY_PARAMETER) or "")


def stand_in(function: str, parameters: list[str]) -> str:
    names = [name for text in parameters for name in PARAMETER_NAME.findall(text)]
    by_value = [text.split()[1] for text in parameters if re.fullmatch(r"MPI_Comm \w+", text)]
    comm = by_value[0] if by_value else "MPI_COMM_NULL"
    peer = first_of(names, "dest", "source", "root", "target_rank", "rank")
    tag = first_of(names, "tag", "sendtag") or "NoTag"
    data = bytes_of(function, names)
    if data and peer:
        data = f"{peer} == MPI_PROC_NULL ? 0 : {data}"

    call, counted = f"MPI_{function}({', '.join(names)})", "Bytes"
    if data and function.endswith("_init"):
        call, counted = f"keepBytes(Bytes, request, {call})", "0"
    return f"""
extern const uint32_t __mpi2gpu_number_of_MPI_{function};
[[gnu::cold, gnu::noinline]]
int __mpi2gpu_observed_MPI_{function}({", ".join(parameters)}) {{
  const uint32_t Number = __mpi2gpu_number_of_MPI_{function};
  const uint64_t Bytes = {data or 0};
  const ObservedCall Call = beginCall(Number, {comm}, {peer or "MPI_PROC_NULL"}, {tag}, {counted});
  return Call.end(Number, {counted}, {call});
}}
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    text = f"""// Written by tools/{Path(__file__).name}.

#include "mpi/ObservedCall.h"

using namespace mpi2gpu::observation;

extern "C" {{
"""
    for function, listed in PROTOTYPE.findall(HEADER.read_text()):
        if function in ALSO_OBSERVED or (
            INVOLVES_OTHERS.search(listed) and not LOCAL.fullmatch(function)
        ):
            parameters = [" ".join(each.split()) for each in listed.split(",") if each != "void"]
            text += stand_in(function, parameters)
    parser.parse_args().output.write_text(text + "}\n")


if __name__ == "__main__":
    main()
