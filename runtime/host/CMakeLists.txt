add_subdirectory(services)
