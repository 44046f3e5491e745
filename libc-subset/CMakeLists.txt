file(GLOB_RECURSE headers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/include CONFIGURE_DEPENDS include/*.h)
mpi2gpu_ship_headers(mpi2gpu-libc-headers libc ${headers})
# Where LLVM's OpenMP is installed, Clang has an omp.h of its own, which comes before libc's folder.
mpi2gpu_ship_headers(mpi2gpu-openmp-header include omp.h)

# The library sees the headers that programs see, so a definition cannot differ from its declaration.
add_compile_options(-idirafter ${CMAKE_CURRENT_SOURCE_DIR}/include -D_GNU_SOURCE)

mpi2gpu_rank_sources(builtins BUILTINS
  SOURCES builtins/Complex.cpp builtins/Memory.cpp builtins/Strings.cpp builtins/WideIntegers.cpp)

mpi2gpu_rank_sources(libc SOURCES
  files/Descriptors.cpp files/Directories.cpp files/FileSystems.cpp files/Glob.cpp
  files/Mappings.cpp files/Paths.cpp files/Temporaries.cpp
  math/Environment.cpp math/Extras.cpp math/LongDouble.cpp
  process/Communication.cpp process/Complaints.cpp process/Environment.cpp process/Identity.cpp
  process/Jumps.cpp process/OpenMp.cpp process/Options.cpp process/Resources.cpp process/Signals.cpp
  process/StartAndExit.cpp process/Threads.cpp process/Unsupported.cpp
  search/HashTables.cpp search/Sequences.cpp search/Trees.cpp
  stdio/Characters.cpp stdio/MemoryStreams.cpp stdio/Open.cpp stdio/Print.cpp stdio/Scan.cpp
  stdio/Stream.cpp stdio/Wide.cpp
  stdlib/Arithmetic.cpp stdlib/Malloc.cpp stdlib/Numbers.cpp stdlib/Random.cpp
  stdlib/Random48.cpp stdlib/Sort.cpp
  support/System.cpp support/WideAtomics.cpp
  text/Ctype.cpp text/Locale.cpp text/PathNames.cpp text/Patterns.cpp text/Strings.cpp
  text/WideStrings.cpp
  time/Calendar.cpp time/Clocks.cpp)

add_subdirectory(cxx)
if(MPI2GPU_FORTRAN)
  add_subdirectory(fortran)
endif()
