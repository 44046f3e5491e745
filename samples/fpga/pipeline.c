// A neural network whose layers are split over the ranks' OpenCL devices, so
// that none holds all the weights. Batches flow through them as a pipeline, and
// the last rank checks each against the same network run on the host.
//
//   pipeline shared|pcie [BUFFERS [BATCHES [WIDTH [ROWS [BINARY]]]]]
//
// BINARY holds the kernel below, built for the device. If there is no such file
// the kernel is compiled, and rank 0 saves it there.

#include <GASPI_Ext.h>
#include <gaspi_fpga.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char KernelSource[] =
    "kernel void layer(global const float *In, uint InStart,\n"
    "                  global const float *Weights,\n"
    "                  global float *Out, uint OutStart) {\n"
    "  uint Width = get_global_size(0), To = get_global_id(0);\n"
    "  uint Row = get_global_id(1) * Width;\n"
    "  float Sum = 0;\n"
    "  for (uint From = 0; From < Width; ++From)\n"
    "    Sum += In[InStart + Row + From] * Weights[To * Width + From];\n"
    "  Out[OutStart + Row + To] = Sum > 0 ? Sum : Sum / 4;\n"
    "}\n";

// The inputs repeat, so that the host has little to compute. Their number is
// prime to that of the buffers, so that a stale one is noticed.
enum { Layers = 8, Inputs = 3, MostBuffers = 2 };

/// Segments. A stage reads `Inbox` and writes `Outbox`, and `Feed` has the
/// network's input.
enum { Inbox, Outbox, Feed };

/// Notifications, with an id for each buffer. `Filled` is of `Inbox`, and the
/// others are of the segment that is written from.
enum { Filled = 0, Vacant = 0, Arrived = MostBuffers };

static int Buffers = 2, Batches = 12, Width = 32, Rows = 4;
static gaspi_rank_t Rank, RankCount;
static gaspi_fpga_t Fpga;
static cl_kernel Kernel;
static cl_mem InboxBuffer, OutboxBuffer, Between, Weights[Layers];
static int FirstLayer, EndLayer;

static void require(int Status, const char *Call) {
  if (Status == 0)
    return;
  fprintf(stderr, "pipeline: error %d from %s\n", Status, Call);
  exit(1);
}
#define REQUIRE(Call) require(Call, #Call)

static size_t batchLength(void) { return (size_t)Rows * Width; }
static size_t batchSize(void) { return batchLength() * sizeof(float); }

static float *allocate(size_t Count) {
  float *Numbers = malloc(Count * sizeof(float));
  REQUIRE(Numbers == NULL);
  return Numbers;
}

static float *slotOf(gaspi_segment_id_t Segment, int Slot) {
  void *Base;
  REQUIRE(gaspi_segment_ptr(Segment, &Base));
  return (float *)Base + Slot * batchLength();
}

// The network

static void fill(float *Numbers, size_t Count, unsigned Seed, float Largest) {
  for (size_t Index = 0; Index < Count; ++Index) {
    Seed = Seed * 1664525 + 1013904223;
    Numbers[Index] = Largest * ((float)(Seed >> 8) / (1 << 23) - 1);
  }
}

static void fillInput(float *Batch, int Number) {
  fill(Batch, batchLength(), Number % Inputs, 1);
}

/// Scaled so that a layer roughly keeps the size of its values.
static float *makeWeights(int Layer) {
  int Root = 1;
  while (Root * Root < Width)
    ++Root;
  float *Matrix = allocate((size_t)Width * Width);
  fill(Matrix, (size_t)Width * Width, Inputs + Layer, 2.5F / Root);
  return Matrix;
}

static float *inferOnHost(int Number) {
  float *In = allocate(batchLength()), *Out = allocate(batchLength());
  fillInput(In, Number);
  for (int Layer = 0; Layer < Layers; ++Layer) {
    float *Matrix = makeWeights(Layer);
    for (size_t Row = 0; Row < batchLength(); Row += Width)
      for (size_t To = 0; To < (size_t)Width; ++To) {
        float Sum = 0;
        for (int From = 0; From < Width; ++From)
          Sum += In[Row + From] * Matrix[To * Width + From];
        Out[Row + To] = Sum > 0 ? Sum : Sum / 4;
      }
    memcpy(In, Out, batchSize());
    free(Matrix);
  }
  free(Out);
  return In;
}

/// A device may fuse and reorder the arithmetic.
static int agree(const float *Found, const float *Expected) {
  double Error = 0, Norm = 0;
  for (size_t Index = 0; Index < batchLength(); ++Index) {
    const double Difference = Found[Index] - Expected[Index];
    Error += Difference * Difference;
    Norm += Expected[Index] * Expected[Index];
  }
  return Error < 1e-8 * Norm;
}

// The device

static cl_mem makeBuffer(size_t Size, float *Content) {
  cl_int Status;
  cl_mem Made = clCreateBuffer(
      Fpga.context, CL_MEM_READ_WRITE | (Content ? CL_MEM_COPY_HOST_PTR : 0),
      Size, Content, &Status);
  require(Status, "clCreateBuffer");
  return Made;
}

/// Ranks may share a process, in which not every OpenCL runtime can be started
/// by two at once. So one goes first.
static void openDevice(gaspi_fpga_attachment_t Attachment) {
  const char *Platform = getenv("FPGA_PLATFORM");
  gaspi_rank_t LocalRank;
  REQUIRE(gaspi_proc_local_rank(&LocalRank));
  if (LocalRank == 0)
    REQUIRE(gaspi_fpga_open(&Fpga, Platform, LocalRank, Attachment));
  REQUIRE(gaspi_barrier(GASPI_GROUP_ALL, GASPI_BLOCK));
  if (LocalRank != 0)
    REQUIRE(gaspi_fpga_open(&Fpga, Platform, LocalRank, Attachment));
}

static void loadKernel(const char *Binary) {
  const int HasBinary = Binary && access(Binary, F_OK) == 0;
  // All have looked before rank 0 writes.
  REQUIRE(gaspi_barrier(GASPI_GROUP_ALL, GASPI_BLOCK));
  cl_program Program;
  if (HasBinary)
    REQUIRE(gaspi_fpga_program_load(&Fpga, Binary, &Program));
  else
    REQUIRE(gaspi_fpga_program_compile(&Fpga, KernelSource, NULL, &Program));
  if (Binary && !HasBinary && Rank == 0)
    REQUIRE(gaspi_fpga_program_save(Program, Binary));
  cl_int Status;
  Kernel = clCreateKernel(Program, "layer", &Status);
  require(Status, "clCreateKernel");
  clReleaseProgram(Program);
}

/// This rank's layers, from a slot of the inbox to that of the outbox.
static void enqueueLayers(int Slot) {
  const size_t Grid[] = {Width, Rows};
  cl_mem In = InboxBuffer;
  cl_uint InStart = Slot * batchLength();
  for (int Layer = FirstLayer; Layer < EndLayer; ++Layer) {
    const int IsLast = Layer + 1 == EndLayer;
    cl_mem Out = IsLast ? OutboxBuffer : Between;
    const cl_uint OutStart = (IsLast ? Slot : Layer % 2) * batchLength();
    REQUIRE(clSetKernelArg(Kernel, 0, sizeof(cl_mem), &In));
    REQUIRE(clSetKernelArg(Kernel, 1, sizeof InStart, &InStart));
    REQUIRE(clSetKernelArg(Kernel, 2, sizeof(cl_mem), &Weights[Layer]));
    REQUIRE(clSetKernelArg(Kernel, 3, sizeof(cl_mem), &Out));
    REQUIRE(clSetKernelArg(Kernel, 4, sizeof OutStart, &OutStart));
    REQUIRE(clEnqueueNDRangeKernel(Fpga.queue, Kernel, 2, NULL, Grid, NULL, 0,
                                   NULL, NULL));
    In = Out;
    InStart = OutStart;
  }
  REQUIRE(clFlush(Fpga.queue));
}

// The five phases

static void await(gaspi_segment_id_t Segment, gaspi_notification_id_t Id) {
  gaspi_notification_t Value;
  REQUIRE(gaspi_notify_waitsome(Segment, Id, 1, &Id, GASPI_BLOCK));
  REQUIRE(gaspi_notify_reset(Segment, Id, &Value));
}

/// Rank 0 is its own producer.
static void tellProducer(gaspi_notification_id_t Id) {
  REQUIRE(gaspi_notify(Rank ? Outbox : Feed, Rank ? Rank - 1 : 0, Id, 1, 0,
                       GASPI_BLOCK));
}

/// Phase 1, initialisation: resources are allocated and made known.
static void initialize(gaspi_fpga_attachment_t Attachment, const char *Binary) {
  openDevice(Attachment);
  loadKernel(Binary);
  FirstLayer = Layers * Rank / RankCount;
  EndLayer = Layers * (Rank + 1) / RankCount;
  for (int Layer = FirstLayer; Layer < EndLayer; ++Layer) {
    float *Matrix = makeWeights(Layer);
    Weights[Layer] = makeBuffer(sizeof(float) * Width * Width, Matrix);
    free(Matrix);
  }
  Between = makeBuffer(2 * batchSize(), NULL);

  const size_t Size = Buffers * batchSize();
  REQUIRE(gaspi_fpga_segment_create(&Fpga, Inbox, Size, GASPI_GROUP_ALL,
                                    GASPI_BLOCK, &InboxBuffer));
  REQUIRE(gaspi_fpga_segment_create(&Fpga, Outbox, Size, GASPI_GROUP_ALL,
                                    GASPI_BLOCK, &OutboxBuffer));
  REQUIRE(gaspi_segment_create(Feed, Size, GASPI_GROUP_ALL, GASPI_BLOCK,
                               GASPI_MEM_UNINITIALIZED));
  for (int Slot = 0; Slot < Buffers; ++Slot)
    REQUIRE(
        gaspi_fpga_tie(Inbox, Filled + Slot, Slot * batchSize(), batchSize()));

  // Devices finish preparing a kernel at its first launch.
  enqueueLayers(0);
  REQUIRE(clFinish(Fpga.queue));
}

/// Rank 0 makes an input, and sends it to itself as any stage would.
static void feed(int Batch) {
  const int Slot = Batch % Buffers;
  const size_t Offset = Slot * batchSize();
  if (Batch >= Buffers)
    await(Feed, Arrived + Slot);
  fillInput(slotOf(Feed, Slot), Batch);
  await(Feed, Vacant + Slot);
  REQUIRE(gaspi_write_notify(Feed, Offset, 0, Inbox, Offset, batchSize(),
                             Filled + Slot, 1, 0, GASPI_BLOCK));
}

/// Takes a batch through this rank's layers, and on to the next rank.
static void relay(int Batch) {
  const int Slot = Batch % Buffers, HasConsumer = Rank + 1 < RankCount;
  const size_t Offset = Slot * batchSize();

  // Phase 3, communication, for the consumer. Over PCIe the reset starts the
  // copy to the device.
  await(Inbox, Filled + Slot);

  // Phase 4, end of communication: a source may be overwritten once its data
  // has arrived.
  tellProducer(Arrived + Slot);
  if (HasConsumer && Batch >= Buffers)
    await(Outbox, Arrived + Slot);
  enqueueLayers(Slot);

  if (HasConsumer) {
    // Phase 2, setup, and phase 3 for the producer.
    await(Outbox, Vacant + Slot);
    REQUIRE(gaspi_fpga_write_notify(Outbox, Offset, Rank + 1, Inbox, Offset,
                                    batchSize(), Filled + Slot, 1, 0,
                                    GASPI_BLOCK));
  } else {
    REQUIRE(gaspi_fpga_read_back(Outbox, Offset, batchSize()));
  }

  // Phase 2 for the consumer: the kernels are done with the slot.
  tellProducer(Vacant + Slot);
  REQUIRE(gaspi_wait(0, GASPI_BLOCK));
}

/// Phase 5, final: resources are released, once nothing is on its way to them.
static void finish(void) {
  for (int Slot = 0; Slot < Buffers && Rank + 1 < RankCount; ++Slot)
    await(Outbox, Vacant + Slot);
  REQUIRE(gaspi_barrier(GASPI_GROUP_ALL, GASPI_BLOCK));
  REQUIRE(gaspi_fpga_segment_delete(Inbox));
  REQUIRE(gaspi_fpga_segment_delete(Outbox));
  for (int Layer = FirstLayer; Layer < EndLayer; ++Layer)
    clReleaseMemObject(Weights[Layer]);
  clReleaseMemObject(Between);
  clReleaseKernel(Kernel);
  gaspi_fpga_close(&Fpga);
}

/// Returns how many batches were wrong, which only the last rank knows.
static int run(void) {
  const int IsLast = Rank + 1 == RankCount;
  float *Expected[Inputs] = {NULL};
  for (int Number = 0; Number < Inputs && IsLast; ++Number)
    Expected[Number] = inferOnHost(Number);
  REQUIRE(gaspi_barrier(GASPI_GROUP_ALL, GASPI_BLOCK));

  gaspi_time_t Start, End;
  int Wrong = 0;
  REQUIRE(gaspi_time_get(&Start));
  for (int Slot = 0; Slot < Buffers; ++Slot)
    tellProducer(Vacant + Slot);
  for (int Batch = 0; Batch < Batches; ++Batch) {
    if (Rank == 0)
      feed(Batch);
    relay(Batch);
    if (IsLast)
      Wrong +=
          !agree(slotOf(Outbox, Batch % Buffers), Expected[Batch % Inputs]);
  }
  REQUIRE(gaspi_time_get(&End));
  if (IsLast)
    printf("%d of %d batches agree with the host; batches a second: %.1f\n",
           Batches - Wrong, Batches, 1e3 * Batches / (End - Start));
  for (int Number = 0; Number < Inputs; ++Number)
    free(Expected[Number]);
  return Wrong;
}

static void printTraffic(void) {
  gaspi_fpga_traffic_t In, Out, Unused;
  REQUIRE(gaspi_fpga_traffic(Inbox, &In, &Unused));
  REQUIRE(gaspi_fpga_traffic(Outbox, &Unused, &Out));
  printf("rank %u, layers %d to %d: %lu copies (%lu bytes) to the device, and "
         "%lu (%lu bytes) from it\n",
         (unsigned)Rank, FirstLayer, EndLayer - 1, In.copies, In.bytes,
         Out.copies, Out.bytes);
}

static int readArguments(int Count, char **Words) {
  int *Numbers[] = {&Buffers, &Batches, &Width, &Rows};
  const long Limits[] = {MostBuffers, 1L << 30, 1L << 14, 1L << 14};
  for (int Index = 0; Index < 4 && Index + 2 < Count; ++Index) {
    char *End;
    const long Value = strtol(Words[Index + 2], &End, 10);
    if (*End || Value < 1 || Value > Limits[Index])
      return 0;
    *Numbers[Index] = Value;
  }
  return Count >= 2 && Count <= 7 && RankCount <= Layers &&
         (!strcmp(Words[1], "shared") || !strcmp(Words[1], "pcie"));
}

int main(int Count, char **Words) {
  REQUIRE(gaspi_proc_init(GASPI_BLOCK));
  REQUIRE(gaspi_proc_rank(&Rank));
  REQUIRE(gaspi_proc_num(&RankCount));
  int Status = 2;
  if (readArguments(Count, Words)) {
    initialize(!strcmp(Words[1], "pcie") ? GASPI_FPGA_PCIE
                                         : GASPI_FPGA_SHARED_MEMORY,
               Count > 6 ? Words[6] : NULL);
    Status = run() != 0;
    printTraffic();
    finish();
  } else if (Rank == 0) {
    fprintf(stderr,
            "usage: pipeline shared|pcie [BUFFERS [BATCHES [WIDTH [ROWS "
            "[BINARY]]]]]\nwith 1 or 2 buffers, on at most %d ranks\n",
            Layers);
  }
  REQUIRE(gaspi_proc_term(GASPI_BLOCK));
  return Status;
}
