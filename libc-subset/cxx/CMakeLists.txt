# The C++ library of ranks: libc++'s headers, and our own code for all that they leave out of line.

file(MAKE_DIRECTORY ${MPI2GPU_RESOURCE_DIR})
file(CREATE_LINK ${LIBCXX_HEADERS} ${MPI2GPU_RESOURCE_DIR}/libc++ SYMBOLIC)
include(Amend.cmake)
include(Amendments.cmake)
write_amended_headers(${MPI2GPU_RESOURCE_DIR}/cxx)

file(GLOB_RECURSE headers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/include CONFIGURE_DEPENDS include/*.h)
mpi2gpu_ship_headers(mpi2gpu-cxx-headers cxx __config_site ${headers})

# Plain Clang builds this, and for the GPU it passes any class by value as a copy of its bytes, which the caller then
# destroys. So no code here may change, or move from, a parameter whose class has a destructor.
set(sources
  files/Changes.cpp files/Directories.cpp files/Failure.cpp files/Paths.cpp files/Queries.cpp
  language/Demangle.cpp language/ExceptionClasses.cpp language/Lifetimes.cpp language/New.cpp
  language/Throwing.cpp language/TypeInfo.cpp
  locale/Characters.cpp locale/Conventions.cpp locale/Converters.cpp locale/Locale.cpp locale/Numbers.cpp
  locale/Unicode.cpp
  streams/ArrayStreams.cpp streams/Instances.cpp streams/IosBase.cpp streams/StdioBuffer.cpp
  text/Charconv.cpp text/Regex.cpp text/Strings.cpp
  threads/Futures.cpp threads/Locks.cpp threads/Threads.cpp
  utility/Clocks.cpp utility/Hashing.cpp utility/MemoryResources.cpp utility/Numerics.cpp
  utility/SharedPointers.cpp utility/SystemErrors.cpp)
mpi2gpu_rank_sources(cxx CXX SOURCES ${sources} streams/StandardStreams.cpp)
# It gives vtables a second declaration.
set_source_files_properties(streams/StandardStreams.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

foreach(target mpi2gpu-cxx-cpu mpi2gpu-cxx-gpu)
  # Reading libc++'s headers is most of the time that each file would take.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 17)
  target_include_directories(${target} PRIVATE ..)
  target_include_directories(${target} SYSTEM PRIVATE include ${MPI2GPU_RESOURCE_DIR}/cxx ${MPI2GPU_RESOURCE_DIR}/libc++)
  # This shows the members that only older standards have.
  target_compile_definitions(${target} PRIVATE _LIBCPP_BUILDING_LIBRARY)
  # The attribute tells the link step that only functions marked so cannot throw.
  target_compile_options(${target} PRIVATE -nostdinc++ -fbuiltin -fexceptions -fcxx-exceptions -frtti
    -fnew-alignment=16 -D__linux__=1 -U__MMX__ -U__SSE__ -U__SSE2__ -U__ARM_NEON
    "SHELL:-Xclang -default-function-attr -Xclang mpi2gpu-c++")
endforeach()
