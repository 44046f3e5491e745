# ruff: noqa: F821 (lit defines `config`)
"""The lit suites. Our tools, LLVM's, CUDA's and those in support/ are on the PATH."""

import os
import platform
import shutil

import lit.formats

config.name = "mpi2gpu"
config.test_format = lit.formats.ShTest(execute_external=True)
config.test_source_root = os.path.dirname(__file__)
config.suffixes = [".c", ".cu", ".ll", ".test"]
config.excludes = ["Inputs", "bench", "support", "unit"]

cuda = os.environ.get("CUDA_HOME") or os.environ.get("CUDA_PATH") or "/usr/local/cuda"
path = os.pathsep.join(
    [
        config.mpi2gpu_bin_dir,
        os.path.join(config.test_source_root, "support"),
        config.test_exec_root,
        config.llvm_tools_dir,
        os.environ["PATH"],
        os.path.join(cuda, "bin"),
        os.path.join(config.mpi2gpu_bin_dir, "../nvdisasm/nvidia/cu13/bin"),
    ]
)
config.environment["PATH"] = path
for name in ("CUDA_HOME", "CUDA_PATH", "RECORD_GPU_TESTS", "SKIP_PTXAS"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

# `--param sanitized=FOLDER` takes rv1run, the simulator and the host runtime from that build.
if sanitized := lit_config.params.get("sanitized"):
    config.test_exec_root = os.path.join(sanitized, "test")
    config.environment.update(
        PATH=os.path.join(sanitized, "bin") + os.pathsep + path,
        ASAN_OPTIONS=os.environ.get("ASAN_OPTIONS", ""),
        UBSAN_OPTIONS=os.environ.get("UBSAN_OPTIONS", ""),
        # Clang edits the link command that mpi2gpu gives it.
        CCC_OVERRIDE_OPTIONS=rf"# s/.*libmpi2gpu-host\.a$/{sanitized}/lib/mpi2gpu/libmpi2gpu-host.a/"
        rf" s/.*fortran-host\.o$/{sanitized}/lib/mpi2gpu/fortran-host.o/"
        r" s/^-static-libstdc\+\+$/-fsanitize=address,undefined/",
    )

for tool in (
    "nvcc",
    "ptxas",
    "nvdisasm",
    "csmith",
    "mpicc",
    "cmake",
    "gdb",
    "make",
    "man",
    "dpkg-shlibdeps",
):
    if shutil.which(tool, path=path):
        config.available_features.add(tool)

if os.path.exists(os.path.join(cuda, "nvvm/libdevice/libdevice.10.bc")):
    config.available_features.add("libdevice")

if os.path.exists("/usr/include/CL/cl.h") and os.path.exists("/etc/OpenCL/vendors/pocl.icd"):
    config.available_features.add("opencl")

# Open MPI stays on loopback. support/over chooses between shared memory and TCP.
config.environment.update(
    OMPI_MCA_pml="ob1",
    OMPI_MCA_btl="self,vader",
    OMPI_MCA_btl_tcp_if_include="lo",
    OMPI_MCA_oob_tcp_if_include="lo",
)
if os.path.exists(os.path.join(config.mpi2gpu_bin_dir, "../lib/mpi2gpu/libmpi2gpu-transport.so")):
    config.available_features.add("transport")

for feature, library in (
    ("fortran", "mpi2gpu/fortran-host.o"),
    ("pnbc", "libpnbc.so"),
    ("pnbc-mpich", "mpich/libpnbc.so"),
    ("pnbc-component", "openmpi/mca_coll_pnbc.so"),
):
    if os.path.exists(os.path.join(config.mpi2gpu_bin_dir, "../lib", library)):
        config.available_features.add(feature)

config.available_features.add(platform.machine())
if os.path.exists("/dev/nvidiactl"):
    config.available_features.add("nvidia-driver")

config.substitutions.append(("%resources", os.path.join(config.mpi2gpu_bin_dir, "../lib/mpi2gpu")))
config.substitutions.append(("%root", os.path.dirname(config.test_source_root)))
