# Man pages and bash completion, in share/ beside bin/, where man and bash look for them.

set(completion ${PROJECT_SOURCE_DIR}/tools/completion.sh)
set(completions ${MPI2GPU_SHARE_DIR}/bash-completion/completions)
configure_file(${completion} ${completions}/mpi2gpu COPYONLY)
# Bash loads the file that has the command's name.
file(STRINGS ${completion} registration REGEX "^complete ")
string(REGEX REPLACE ".* _mpi2gpu mpi2gpu " "" other_commands "${registration}")
separate_arguments(other_commands)
foreach(command IN LISTS other_commands)
  file(CREATE_LINK mpi2gpu ${completions}/${command} SYMBOLIC)
endforeach()

set(generator ${PROJECT_SOURCE_DIR}/tools/man_pages.py)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
add_custom_command(OUTPUT man-pages.stamp
  COMMAND Python3::Interpreter ${generator} ${PROJECT_SOURCE_DIR}/docs ${MPI2GPU_SHARE_DIR}/man/man1 ${PROJECT_VERSION}
  COMMAND ${CMAKE_COMMAND} -E touch man-pages.stamp
  DEPENDS ${generator} ${pages} VERBATIM)
add_custom_target(mpi2gpu-man-pages ALL DEPENDS man-pages.stamp)
