// Replaces libc++'s header, whose facets read and write other text than
// libstdc++'s: "1.5f" and "inf", a null pointer, a sign on an unsigned number.

#ifndef _LIBCPP___LOCALE_DIR_NUM_H
#define _LIBCPP___LOCALE_DIR_NUM_H

#include <__algorithm/find.h>
#include <__algorithm/reverse.h>
#include <__locale_dir/get_c_locale.h>
#include <__memory/unique_ptr.h>
#include <__mpi2gpu/num_get.h>
#include <__mpi2gpu/num_put.h>
#include <cerrno>

#endif
