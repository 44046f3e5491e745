// How the library says what went wrong.

#ifndef GASPI_FPGA_REPORT_H
#define GASPI_FPGA_REPORT_H

#include "gaspi_fpga.h"

#include <stdio.h>

/// Prints a line, and is `Code`.
#define REPORT(Code, Format, ...)                                              \
  (fprintf(stderr, "gaspi_fpga: " Format "\n", __VA_ARGS__), (Code))

static inline gaspi_return_t checkStatus(cl_int Status, const char *Action) {
  return Status == CL_SUCCESS
             ? GASPI_SUCCESS
             : REPORT(GASPI_ERR_DEVICE, "cannot %s: OpenCL error %d", Action,
                      Status);
}

#endif
