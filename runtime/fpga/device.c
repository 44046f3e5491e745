// Finding and opening a device.

#include "report.h"

#include <string.h>

enum { MostPlatforms = 16, MostDevices = 64, LongestName = 256 };

static void getName(cl_platform_id Platform, char Name[LongestName]) {
  if (clGetPlatformInfo(Platform, CL_PLATFORM_NAME, LongestName, Name, NULL))
    Name[0] = '\0';
}

static cl_device_id pickDevice(cl_platform_id Platform, cl_device_type Type,
                               unsigned Index) {
  cl_device_id Devices[MostDevices];
  cl_uint Count = 0;
  if (clGetDeviceIDs(Platform, Type, MostDevices, Devices, &Count) || !Count)
    return NULL;
  return Devices[Index % (Count < MostDevices ? Count : MostDevices)];
}

static gaspi_return_t findDevice(const char *Wanted, unsigned Index,
                                 cl_device_id *Found) {
  cl_platform_id Platforms[MostPlatforms];
  cl_uint Count = 0;
  if (clGetPlatformIDs(MostPlatforms, Platforms, &Count) || !Count)
    return REPORT(GASPI_ERR_DEVICE,
                  "no OpenCL platform is installed; install %s",
                  "the FPGA's runtime, or pocl-opencl-icd to try without one");

  char Names[MostPlatforms * (LongestName + 4)], *End = Names;
  for (cl_uint Each = 0; Each < Count && Each < MostPlatforms; ++Each) {
    char Name[LongestName];
    getName(Platforms[Each], Name);
    End += sprintf(End, "%s'%s'", Each ? ", " : "", Name);
    if (Wanted && !strstr(Name, Wanted))
      continue;
    *Found = pickDevice(Platforms[Each], CL_DEVICE_TYPE_ACCELERATOR, Index);
    if (!*Found)
      *Found = pickDevice(Platforms[Each], CL_DEVICE_TYPE_ALL, Index);
    if (*Found)
      return GASPI_SUCCESS;
  }
  if (!Wanted)
    return REPORT(GASPI_ERR_DEVICE,
                  "no OpenCL platform has a device; installed are %s", Names);
  return REPORT(GASPI_ERR_DEVICE,
                "no OpenCL platform named '%s' has a device; installed are %s",
                Wanted, Names);
}

gaspi_return_t gaspi_fpga_open(gaspi_fpga_t *Fpga, const char *Platform,
                               unsigned Index,
                               gaspi_fpga_attachment_t Attachment) {
  if (!Fpga)
    return GASPI_ERR_NULLPTR;
  if (Attachment != GASPI_FPGA_SHARED_MEMORY && Attachment != GASPI_FPGA_PCIE)
    return GASPI_ERR_CONFIG;
  gaspi_fpga_t Made = {.attachment = Attachment};
  gaspi_return_t Code = findDevice(Platform, Index, &Made.device);
  if (Code)
    return Code;

  cl_int Status;
  Made.context = clCreateContext(NULL, 1, &Made.device, NULL, NULL, &Status);
  if (Status == CL_SUCCESS)
    Made.queue = clCreateCommandQueue(Made.context, Made.device, 0, &Status);
  if (Status == CL_SUCCESS)
    *Fpga = Made;
  else
    gaspi_fpga_close(&Made);
  return checkStatus(Status, "open the device");
}

void gaspi_fpga_close(gaspi_fpga_t *Fpga) {
  if (Fpga->queue) {
    clFinish(Fpga->queue);
    clReleaseCommandQueue(Fpga->queue);
  }
  if (Fpga->context)
    clReleaseContext(Fpga->context);
  Fpga->queue = NULL;
  Fpga->context = NULL;
}
