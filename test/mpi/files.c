// Files are written and read in every way, and checked through the C library.
//
// RUN: mpi2gpu -Os %s -o %t
// RUN: rm -rf %t.folder && mkdir %t.folder && cd %t.folder
// RUN: run-everywhere --spread -np 3 %t | FileCheck %s
// RUN: rv1run --device cpu -np 19 %t | FileCheck %s
// RUN: rmdir %t.folder
// CHECK: {{^}}0 failures

#include "Inputs/check.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static MPI_File File;
static MPI_Status Status;

static void openScratch(void) {
  MPI_File_open(WORLD, "data",
                MPI_MODE_RDWR | MPI_MODE_CREATE | MPI_MODE_EXCL |
                    MPI_MODE_DELETE_ON_CLOSE,
                MPI_INFO_NULL, &File);
}

static int countOf(MPI_Datatype Type) {
  int Count;
  MPI_Get_count(&Status, Type, &Count);
  return Count;
}

static MPI_Offset ask(int (*Query)(MPI_File, MPI_Offset *)) {
  MPI_Offset Answer = -1;
  Query(File, &Answer);
  return Answer;
}

/// Reads the file without MPI, and returns how many bytes there were.
static size_t peek(void *Content, long Offset, size_t Length) {
  MPI_File_sync(File);
  FILE *Stream = fopen("data", "rb");
  fseek(Stream, Offset, SEEK_SET);
  Length = fread(Content, 1, Length, Stream);
  fclose(Stream);
  MPI_Barrier(WORLD);
  return Length;
}

static MPI_Datatype spaced(MPI_Datatype Type, MPI_Aint Extent) {
  MPI_Datatype Made;
  MPI_Type_create_resized(Type, 0, Extent, &Made);
  MPI_Type_commit(&Made);
  return Made;
}

/// Makes this rank see its own of each `Size` ints after `Header` bytes.
static void viewColumn(MPI_Offset Header) {
  MPI_Datatype Column = spaced(MPI_INT, Size * sizeof(int));
  MPI_File_set_view(File, Header + Rank * sizeof(int), MPI_INT, Column,
                    "native", MPI_INFO_NULL);
  MPI_Type_free(&Column);
}

enum { Forms = 10 };

/// The first five forms use the pointer, and the others `Offset`.
#define ACCESS(Verb)                                                           \
  static void Verb##InForm(int Form, MPI_Offset Offset, int *Data) {           \
    MPI_Request Request = MPI_REQUEST_NULL;                                    \
    if (Form == 0)                                                             \
      MPI_File_##Verb(File, Data, 2, MPI_INT, &Status);                        \
    if (Form == 1)                                                             \
      MPI_File_##Verb##_all(File, Data, 2, MPI_INT, &Status);                  \
    if (Form == 2)                                                             \
      MPI_File_i##Verb(File, Data, 2, MPI_INT, &Request);                      \
    if (Form == 3)                                                             \
      MPI_File_i##Verb##_all(File, Data, 2, MPI_INT, &Request);                \
    if (Form == 4 && !MPI_File_##Verb##_all_begin(File, Data, 2, MPI_INT))     \
      MPI_File_##Verb##_all_end(File, Data, &Status);                          \
    if (Form == 5)                                                             \
      MPI_File_##Verb##_at(File, Offset, Data, 2, MPI_INT, &Status);           \
    if (Form == 6)                                                             \
      MPI_File_##Verb##_at_all(File, Offset, Data, 2, MPI_INT, &Status);       \
    if (Form == 7)                                                             \
      MPI_File_i##Verb##_at(File, Offset, Data, 2, MPI_INT, &Request);         \
    if (Form == 8)                                                             \
      MPI_File_i##Verb##_at_all(File, Offset, Data, 2, MPI_INT, &Request);     \
    if (Form == 9 &&                                                           \
        !MPI_File_##Verb##_at_all_begin(File, Offset, Data, 2, MPI_INT))       \
      MPI_File_##Verb##_at_all_end(File, Data, &Status);                       \
    if (Request != MPI_REQUEST_NULL)                                           \
      MPI_Wait(&Request, &Status);                                             \
    EXPECT_EQ(countOf(MPI_INT), 2);                                            \
    memset(&Status, 0, sizeof Status);                                         \
  }
ACCESS(read)
ACCESS(write)

static void everyForm(void) {
  enum { Header = 3 };
  openScratch();
  viewColumn(Header);
  for (int Form = 0; Form < Forms; ++Form)
    writeInForm(Form, 2 * Form,
                (int[]){2 * Form * Size + Rank, (2 * Form + 1) * Size + Rank});
  EXPECT_EQ(ask(MPI_File_get_position), Forms);
  const int Total = 2 * Forms * Size;
  int *All = malloc((Total + 1) * sizeof(int));
  EXPECT_EQ(peek(All, Header, (Total + 1) * sizeof(int)), Total * sizeof(int));
  for (int I = 0; I < Total; ++I)
    EXPECT_EQ(All[I], I);

  MPI_File_seek(File, -Forms, MPI_SEEK_CUR);
  for (int Form = 0; Form < Forms; ++Form) {
    readInForm(Form, 2 * Form, All);
    EXPECT_EQ(All[1], (2 * Form + 1) * Size + Rank);
  }

  // The last row is cut after rank 0's int.
  MPI_File_set_size(File, Header + (Total - Size + 1) * sizeof(int));
  MPI_File_seek(File, -1, MPI_SEEK_END);
  const MPI_Offset Last = 2 * Forms - 1 - (Rank > 0);
  MPI_Offset Byte;
  EXPECT_EQ(ask(MPI_File_get_position), Last);
  MPI_File_get_byte_offset(File, Last, &Byte);
  EXPECT_EQ(Byte, Header + (Last * Size + Rank) * sizeof(int));
  All[1] = -1;
  MPI_File_read(File, All, 5, MPI_INT, &Status);
  EXPECT(countOf(MPI_INT) == 1 && All[0] == Last * Size + Rank && All[1] == -1);

  MPI_Datatype Etype, Filetype;
  MPI_Aint Extent;
  char Form[MPI_MAX_DATAREP_STRING];
  MPI_File_get_view(File, &Byte, &Etype, &Filetype, Form);
  MPI_File_get_type_extent(File, Filetype, &Extent);
  EXPECT(Etype == MPI_INT && strcmp(Form, "native") == 0);
  EXPECT_EQ(Extent, Size * sizeof(int));
  MPI_Type_free(&Filetype);
  free(All);
  MPI_File_close(&File);
}

/// Both sides have gaps, and there is more than one call to the host can carry.
static void manyPieces(void) {
  enum { Count = 700 };
  static int Sent[2 * Count], Back[2 * Count];
  MPI_Datatype Even = spaced(MPI_INT, 2 * sizeof(int));
  for (int I = 0; I < 2 * Count; ++I)
    Sent[I] = (int)scramble(Rank, I);
  openScratch();
  viewColumn(0);
  MPI_File_write_all(File, Sent, Count, Even, &Status);
  MPI_File_read_at(File, 1, Back, Count, Even, &Status);
  EXPECT_EQ(countOf(Even), Count - 1);
  for (int I = 0; I < 2 * Count; ++I)
    EXPECT_EQ(Back[I], I % 2 || I == 2 * Count - 2 ? 0 : Sent[I + 2]);
  peek(Back, (Count * Size - 1) * sizeof(int), sizeof(int));
  EXPECT_EQ(Back[0], (int)scramble(Size - 1, 2 * Count - 2));
  MPI_File_close(&File);
  MPI_Type_free(&Even);
}

static void sharedPointer(void) {
  // Rank R writes R copies of its number in order, and then that number twice.
  int *Data = malloc(Size * sizeof(int)), Pair[2], Sum;
  const int Ordered = Size * (Size - 1) / 2;
  MPI_Request Request;
  for (int I = 0; I < Size; ++I)
    Data[I] = Rank;
  openScratch();
  MPI_File_set_view(File, 0, MPI_INT, MPI_INT, "native", MPI_INFO_NULL);
  MPI_File_write_ordered(File, Data, Rank, MPI_INT, &Status);
  MPI_File_write_shared(File, Data, 1, MPI_INT, &Status);
  MPI_File_iwrite_shared(File, Data, 1, MPI_INT, &Request);
  MPI_Wait(&Request, &Status);
  MPI_File_write_ordered_begin(File, Data, 1, MPI_INT);
  MPI_File_write_ordered_end(File, Data, &Status);
  EXPECT_EQ(ask(MPI_File_get_position_shared), Ordered + 3 * Size);
  peek(Pair, (Rank * (Rank + 1) / 2) * sizeof(int), sizeof(int));
  EXPECT(Rank == Size - 1 || Pair[0] == Rank + 1);

  MPI_File_seek_shared(File, 0, MPI_SEEK_SET);
  memset(Data, -1, Size * sizeof(int));
  MPI_File_read_ordered(File, Data, Rank, MPI_INT, &Status);
  for (int I = 0; I < Size; ++I)
    EXPECT_EQ(Data[I], I < Rank ? Rank : -1);
  MPI_File_read_shared(File, Pair, 1, MPI_INT, &Status);
  MPI_File_iread_shared(File, Pair + 1, 1, MPI_INT, &Request);
  MPI_Wait(&Request, &Status);
  MPI_Allreduce((int[]){Pair[0] + Pair[1]}, &Sum, 1, MPI_INT, MPI_SUM, WORLD);
  EXPECT_EQ(Sum, 2 * Ordered);
  MPI_File_read_ordered_begin(File, Pair, 1, MPI_INT);
  MPI_File_read_ordered_end(File, Pair, &Status);
  EXPECT_EQ(Pair[0], Rank);
  MPI_File_close(&File);
  free(Data);
}

/// Each access takes several calls to the host, and must seem to be one.
static void atomicMode(void) {
  enum { Count = 300 };
  static int Data[Count];
  int Flag = 0;
  MPI_Datatype Even = spaced(MPI_INT, 2 * sizeof(int));
  openScratch();
  MPI_File_set_view(File, 0, MPI_INT, Even, "native", MPI_INFO_NULL);
  MPI_File_set_atomicity(File, 1);
  MPI_File_get_atomicity(File, &Flag);
  EXPECT(Flag);
  for (int Round = 0; Round < 2; ++Round) {
    for (int I = 0; I < Count; ++I)
      Data[I] = 2 * Rank + Round;
    MPI_File_write_at(File, 0, Data, Count, MPI_INT, &Status);
    MPI_File_read_at(File, 0, Data, Count, MPI_INT, &Status);
    EXPECT_EQ(Data[0], Data[Count - 1]);
  }
  MPI_File_close(&File);
  MPI_Type_free(&Even);
}

static void external32(void) {
  long Value = -2 - Rank, Back[2] = {0, 0};
  unsigned char Bytes[4];
  openScratch();
  MPI_File_set_view(File, 0, MPI_LONG, MPI_LONG, "external32", MPI_INFO_NULL);
  MPI_File_write_at_all(File, Rank, &Value, 1, MPI_LONG, &Status);
  EXPECT_EQ(ask(MPI_File_get_size), 4 * Size);
  peek(Bytes, 0, sizeof Bytes);
  EXPECT(Bytes[0] == 0xff && Bytes[3] == 0xfe);
  MPI_File_seek(File, -1, MPI_SEEK_END);
  MPI_File_read(File, Back, 2, MPI_LONG, &Status);
  EXPECT(countOf(MPI_LONG) == 1 && Back[0] == -1 - Size && Back[1] == 0);
  MPI_File_close(&File);
}

static void modes(void) {
  const int Appends = MPI_MODE_WRONLY | MPI_MODE_APPEND;
  int Found, Mode;
  char Name[8];
  MPI_Info Hints;
  MPI_File_open(WORLD, "ufs:data", Appends | MPI_MODE_CREATE, MPI_INFO_NULL,
                &File);
  MPI_File_get_info(File, &Hints);
  MPI_Info_get(Hints, "filename", sizeof Name - 1, Name, &Found);
  EXPECT(Found && strcmp(Name, "data") == 0);
  MPI_Info_free(&Hints);
  MPI_File_preallocate(File, 6);
  MPI_File_preallocate(File, 2);
  MPI_File_close(&File);
  MPI_File_open(WORLD, "data", Appends, MPI_INFO_NULL, &File);
  MPI_File_get_amode(File, &Mode);
  EXPECT(Mode == Appends && ask(MPI_File_get_position) == 6);
  MPI_File_write_ordered(File, &Rank, 1, MPI_INT, &Status);
  MPI_File_close(&File);

  // The file is deleted where it was opened, wherever the rank has gone since.
  MPI_File_open(WORLD, "data",
                MPI_MODE_RDONLY | MPI_MODE_SEQUENTIAL |
                    MPI_MODE_DELETE_ON_CLOSE,
                MPI_INFO_NULL, &File);
  MPI_File_read_ordered(File, (char[6]){0}, Rank ? 0 : 6, MPI_BYTE, &Status);
  MPI_File_set_view(File, MPI_DISPLACEMENT_CURRENT, MPI_INT, MPI_INT, "native",
                    MPI_INFO_NULL);
  MPI_File_read_ordered(File, &Found, 1, MPI_INT, &Status);
  EXPECT_EQ(Found, Rank);
  EXPECT(Rank > 0 || (mkdir("below", 0700) == 0 && chdir("below") == 0));
  MPI_File_close(&File);
  EXPECT(Rank > 0 || (chdir("..") == 0 && rmdir("below") == 0));
  EXPECT(access("data", F_OK) != 0);
}

int main(void) {
  beginTest();
  MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
  everyForm();
  manyPieces();
  sharedPointer();
  atomicMode();
  external32();
  modes();
  return endTest();
}
