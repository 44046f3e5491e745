# What the build needs, from conda-forge. See docs/installing.md.
name: mpi2gpu
channels:
  - conda-forge
dependencies:
  - clangxx=22
  - clangdev=22
  - llvmdev=22
  - lld=22
  - libcxx-devel=22
  - cmake
  - ninja
  - python
  - libboost-devel
  - cli11
  - zlib
  # For jobs of several processes.
  - openmpi=4.1
  - libhwloc
  # Of the CUDA toolkit, libdevice and ptxas.
  - cuda-nvvm-impl
  - cuda-nvcc-tools
