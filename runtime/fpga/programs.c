// Programs, from the binaries that FPGAs need or from source.

#include "report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  char Text[256];
} DeviceName;

static DeviceName nameOf(const gaspi_fpga_t *Fpga) {
  DeviceName Name = {""};
  clGetDeviceInfo(Fpga->device, CL_DEVICE_NAME, sizeof Name.Text - 1, Name.Text,
                  NULL);
  return Name;
}

static gaspi_return_t reportBuild(const gaspi_fpga_t *Fpga, cl_program Program,
                                  const char *What, cl_int Status) {
  size_t Size = 0;
  clGetProgramBuildInfo(Program, Fpga->device, CL_PROGRAM_BUILD_LOG, 0, NULL,
                        &Size);
  char *Log = calloc(Size + 1, 1);
  if (Log)
    clGetProgramBuildInfo(Program, Fpga->device, CL_PROGRAM_BUILD_LOG, Size,
                          Log, NULL);
  const DeviceName Name = nameOf(Fpga);
  const gaspi_return_t Code = REPORT(
      GASPI_ERR_DEVICE, "cannot build %s for device '%s': OpenCL error %d\n%s",
      What, Name.Text, Status, Log ? Log : "");
  free(Log);
  return Code;
}

/// Takes over `Program`.
static gaspi_return_t build(const gaspi_fpga_t *Fpga, cl_program Program,
                            const char *Options, const char *What,
                            cl_program *Built) {
  const cl_int Status =
      clBuildProgram(Program, 1, &Fpga->device, Options, NULL, NULL);
  if (Status == CL_SUCCESS) {
    *Built = Program;
    return GASPI_SUCCESS;
  }
  const gaspi_return_t Code = reportBuild(Fpga, Program, What, Status);
  clReleaseProgram(Program);
  return Code;
}

/// Returns null, with errno set, on failure.
static unsigned char *readFile(const char *Path, size_t *Size) {
  FILE *File = fopen(Path, "rb");
  if (!File)
    return NULL;
  unsigned char *Content = NULL;
  *Size = 0;
  for (size_t Room = 1 << 16; !feof(File); Room *= 2) {
    unsigned char *Larger = realloc(Content, Room);
    if (Larger) {
      Content = Larger;
      *Size += fread(Content + *Size, 1, Room - *Size, File);
    }
    if (!Larger || ferror(File)) {
      free(Content);
      Content = NULL;
      break;
    }
  }
  const int Cause = errno;
  fclose(File);
  errno = Cause;
  return Content;
}

gaspi_return_t gaspi_fpga_program_load(const gaspi_fpga_t *Fpga,
                                       const char *Path, cl_program *Built) {
  if (!Fpga || !Path || !Built)
    return GASPI_ERR_NULLPTR;
  size_t Size;
  unsigned char *Binary = readFile(Path, &Size);
  if (!Binary)
    return REPORT(GASPI_ERROR, "cannot read %s: %s", Path, strerror(errno));
  cl_int Status;
  cl_program Program =
      clCreateProgramWithBinary(Fpga->context, 1, &Fpga->device, &Size,
                                (const unsigned char **)&Binary, NULL, &Status);
  free(Binary);
  if (Status == CL_SUCCESS)
    return build(Fpga, Program, NULL, Path, Built);
  const DeviceName Name = nameOf(Fpga);
  return REPORT(GASPI_ERR_DEVICE,
                "%s is no binary for device '%s' (OpenCL error %d); build the "
                "kernels for that device",
                Path, Name.Text, Status);
}

gaspi_return_t gaspi_fpga_program_compile(const gaspi_fpga_t *Fpga,
                                          const char *Source,
                                          const char *Options,
                                          cl_program *Built) {
  if (!Fpga || !Source || !Built)
    return GASPI_ERR_NULLPTR;
  cl_bool HasCompiler = CL_FALSE;
  clGetDeviceInfo(Fpga->device, CL_DEVICE_COMPILER_AVAILABLE,
                  sizeof HasCompiler, &HasCompiler, NULL);
  if (!HasCompiler) {
    const DeviceName Name = nameOf(Fpga);
    return REPORT(GASPI_ERR_DEVICE,
                  "device '%s' has no compiler; build a binary with its "
                  "vendor's tools, and load that",
                  Name.Text);
  }
  cl_int Status;
  cl_program Program =
      clCreateProgramWithSource(Fpga->context, 1, &Source, NULL, &Status);
  return Status ? checkStatus(Status, "create a program")
                : build(Fpga, Program, Options, "the source", Built);
}

static gaspi_return_t writeFile(const char *Path, const void *Content,
                                size_t Size) {
  FILE *File = fopen(Path, "wb");
  const int IsWritten = File && fwrite(Content, 1, Size, File) == Size;
  if (File && fclose(File) == 0 && IsWritten)
    return GASPI_SUCCESS;
  return REPORT(GASPI_ERROR, "cannot write %s: %s", Path, strerror(errno));
}

gaspi_return_t gaspi_fpga_program_save(cl_program Program, const char *Path) {
  if (!Path)
    return GASPI_ERR_NULLPTR;
  size_t Size = 0;
  cl_int Status = clGetProgramInfo(Program, CL_PROGRAM_BINARY_SIZES,
                                   sizeof Size, &Size, NULL);
  unsigned char *Binary = malloc(Size + 1);
  if (!Binary)
    return GASPI_ERR_MEMALLOC;
  if (Status == CL_SUCCESS)
    Status = clGetProgramInfo(Program, CL_PROGRAM_BINARIES, sizeof Binary,
                              &Binary, NULL);
  const gaspi_return_t Code =
      Status ? checkStatus(Status, "get the program's binary")
             : writeFile(Path, Binary, Size);
  free(Binary);
  return Code;
}
