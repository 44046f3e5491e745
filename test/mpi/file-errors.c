// Bad calls on files give the standard's classes, on every rank if they are
// collective, and change nothing.
//
// RUN: mpi2gpu -Os %s -o %t
// RUN: rm -rf %t.folder && mkdir %t.folder && cd %t.folder
// RUN: run-everywhere --spread -np 2 %t | FileCheck %s
// CHECK: {{^}}0 failures
//
// RUN: not rv1run --device cpu -np 2 %t fatal 2>&1 | FileCheck %s --check-prefix=FATAL
// FATAL: MPI_File_open: cannot open 'absent': No such file or directory (MPI_ERR_NO_SUCH_FILE)

#include "Inputs/check.h"

#include <limits.h>

#define FILE_CALL(Call) MPI_File_##Call
#define FAILS(Call, Class) EXPECT_EQ(FILE_CALL(Call), MPI_ERR_##Class)
#define WORKS(Call) EXPECT_EQ(FILE_CALL(Call), MPI_SUCCESS)
#define IGNORE MPI_STATUS_IGNORE
#define OPEN(Name, Mode) open(WORLD, Name, Mode, MPI_INFO_NULL, &File)
#define VIEW(At, Etype, Filetype, Form)                                        \
  set_view(File, At, Etype, Filetype, Form, MPI_INFO_NULL)

enum { Creates = MPI_MODE_RDWR | MPI_MODE_CREATE };

static MPI_File File;
static int Data[4];

static void badOpening(void) {
  FAILS(OPEN("absent", MPI_MODE_RDONLY), NO_SUCH_FILE);
  FAILS(OPEN(".", MPI_MODE_RDWR), BAD_FILE);
  FAILS(OPEN("data", MPI_MODE_CREATE), AMODE);
  FAILS(OPEN("data", MPI_MODE_RDONLY | MPI_MODE_CREATE), AMODE);
  FAILS(OPEN("data", Creates | MPI_MODE_SEQUENTIAL), AMODE);
  FAILS(OPEN("data", Creates | MPI_MODE_NOCHECK), AMODE);
  FAILS(OPEN("data", Creates | Rank * MPI_MODE_APPEND), NOT_SAME);
  FAILS(OPEN(Rank ? NULL : "data", Creates), ARG);
  FAILS(open(MPI_COMM_NULL, "data", Creates, MPI_INFO_NULL, &File), COMM);
  EXPECT_EQ(File, MPI_FILE_NULL);
  FAILS(delete("data", MPI_INFO_NULL), NO_SUCH_FILE);
  FAILS(close(&File), FILE);
  FAILS(sync((MPI_File)Data), FILE);
  FAILS(OPEN(Rank ? "absent" : "data", Creates), NO_SUCH_FILE);
  FAILS(OPEN("data", Creates | MPI_MODE_EXCL), FILE_EXISTS);
}

static void badViews(void) {
  MPI_Datatype Falling, Overlapping, Longs;
  MPI_Type_indexed(2, (int[]){1, 1}, (int[]){2, 0}, MPI_INT, &Falling);
  MPI_Type_indexed(2, (int[]){2, 1}, (int[]){0, 1}, MPI_INT, &Overlapping);
  MPI_Type_vector(2, 1, 2, MPI_LONG, &Longs);
  FAILS(VIEW(0, MPI_INT, Falling, "native"), TYPE);
  MPI_Type_commit(&Falling);
  MPI_Type_commit(&Overlapping);
  MPI_Type_commit(&Longs);
  FAILS(VIEW(0, MPI_INT, Falling, "native"), IO);
  FAILS(VIEW(0, MPI_INT, Rank ? MPI_INT : Overlapping, "native"), IO);
  FAILS(VIEW(0, MPI_INT, MPI_SHORT, "native"), TYPE);
  FAILS(VIEW(MPI_DISPLACEMENT_CURRENT, MPI_INT, MPI_INT, "native"), ARG);
  FAILS(VIEW(0, MPI_INT, MPI_INT, "mine"), UNSUPPORTED_DATAREP);
  FAILS(VIEW(0, MPI_LONG, Longs, "external32"), UNSUPPORTED_DATAREP);
}

static void badAccesses(void) {
  MPI_Offset Answer;
  WORKS(VIEW(0, MPI_INT, MPI_INT, "native"));
  FAILS(write(File, Data, 3, MPI_BYTE, IGNORE), TYPE);
  FAILS(write(File, NULL, 1, MPI_INT, IGNORE), BUFFER);
  WORKS(write(File, NULL, 0, MPI_DATATYPE_NULL, IGNORE));
  FAILS(write_shared(File, Data, -1, MPI_INT, IGNORE), COUNT);
  FAILS(iwrite(File, Data, 1, MPI_INT, NULL), ARG);
  FAILS(write_at(File, -1, Data, 1, MPI_INT, IGNORE), ARG);
  FAILS(write_at(File, LLONG_MAX, Data, 1, MPI_INT, IGNORE), ARG);
  // One rank's mistake does not leave the other waiting.
  EXPECT_EQ(MPI_File_write_ordered(File, Data, -Rank, MPI_INT, IGNORE),
            Rank ? MPI_ERR_COUNT : MPI_SUCCESS);
  FAILS(read_all_end(File, Data, IGNORE), IO);
  WORKS(read_all_begin(File, Data, 0, MPI_INT));
  FAILS(write_all_begin(File, Data, 1, MPI_INT), IO);
  FAILS(write_all_end(File, Data, IGNORE), IO);
  WORKS(read_all_end(File, Data, IGNORE));
  FAILS(seek(File, -1, MPI_SEEK_END), ARG);
  FAILS(seek(File, 0, 0), ARG);
  FAILS(seek_shared(File, Rank, MPI_SEEK_SET), NOT_SAME);
  FAILS(seek_shared(File, -1, MPI_SEEK_CUR), ARG);
  FAILS(set_size(File, -1), ARG);
  FAILS(set_size(File, 8 + Rank), NOT_SAME);
  FAILS(set_atomicity(File, Rank), NOT_SAME);
  EXPECT(!MPI_File_get_size(File, &Answer) && Answer == 0);
  EXPECT(!MPI_File_get_position(File, &Answer) && Answer == 0);
  EXPECT(!MPI_File_get_position_shared(File, &Answer) && Answer == 0);
}

static void badModes(void) {
  WORKS(OPEN("data", MPI_MODE_WRONLY));
  FAILS(read(File, Data, 1, MPI_INT, IGNORE), ACCESS);
  WORKS(close(&File));
  WORKS(OPEN("data", MPI_MODE_RDONLY | MPI_MODE_SEQUENTIAL));
  FAILS(write_shared(File, Data, 1, MPI_INT, IGNORE), READ_ONLY);
  FAILS(preallocate(File, 8), READ_ONLY);
  FAILS(read(File, Data, 1, MPI_INT, IGNORE), UNSUPPORTED_OPERATION);
  FAILS(seek(File, 0, MPI_SEEK_SET), UNSUPPORTED_OPERATION);
  FAILS(VIEW(0, MPI_INT, MPI_INT, "native"), ARG);
  const MPI_File Stale = File;
  WORKS(close(&File));
  FAILS(sync(Stale), FILE);
}

static int Handled;

static void handle(MPI_File *Culprit, int *Code, ...) {
  Handled = *Culprit == File ? *Code : -1;
}

/// A file starts with the handler of MPI_FILE_NULL.
static void usersHandler(void) {
  MPI_Errhandler Handler, Found;
  MPI_File_create_errhandler(handle, &Handler);
  MPI_File_set_errhandler(MPI_FILE_NULL, Handler);
  FAILS(OPEN("absent", MPI_MODE_RDONLY), NO_SUCH_FILE);
  EXPECT_EQ(Handled, MPI_ERR_NO_SUCH_FILE);
  WORKS(OPEN("data", MPI_MODE_RDONLY | MPI_MODE_DELETE_ON_CLOSE));
  MPI_File_get_errhandler(File, &Found);
  EXPECT_EQ(Found, Handler);
  WORKS(call_errhandler(File, MPI_ERR_OTHER));
  EXPECT_EQ(Handled, MPI_ERR_OTHER);
  WORKS(close(&File));
}

int main(int Count, char **Arguments) {
  (void)Arguments;
  beginTest();
  if (Count > 1)
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
  badOpening();
  WORKS(OPEN("data", MPI_MODE_RDWR));
  badViews();
  badAccesses();
  WORKS(close(&File));
  badModes();
  usersHandler();
  return endTest();
}
