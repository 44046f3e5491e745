# ruff: noqa: F821 (lit defines `config`)
"""The lit suites. Our tools, LLVM's, CUDA's and those in support/ are on the PATH."""

import os
import shutil

import lit.formats

config.name = "mpi2gpu"
config.test_format = lit.formats.ShTest(execute_external=True)
config.test_source_root = os.path.dirname(__file__)
config.suffixes = [".c", ".cu", ".ll", ".test"]
config.excludes = ["Inputs", "bench", "support", "unit"]

path = os.pathsep.join(
    [
        config.mpi2gpu_bin_dir,
        os.path.join(config.test_source_root, "support"),
        config.llvm_tools_dir,
        os.environ["PATH"],
        "/usr/local/cuda/bin",
    ]
)
config.environment["PATH"] = path
for name in ("CUDA_HOME", "CUDA_PATH", "RECORD_GPU_TESTS"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

for tool in ("nvcc", "ptxas", "csmith", "mpicc", "cmake", "make"):
    if shutil.which(tool, path=path):
        config.available_features.add(tool)

config.substitutions.append(("%root", os.path.dirname(config.test_source_root)))
