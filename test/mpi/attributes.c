// Attributes, names and info objects.
//
// RUN: mpi2gpu -O2 %s -o %t
// RUN: run-everywhere -np 2 %t one two | FileCheck %s
// CHECK: {{^}}0 failures
// CHECK-COUNT-2: finalize deleted cba

#include "Inputs/check.h"

#include <limits.h>
#include <string.h>

/// The first letters of the values deleted so far.
static char Deleted[16];

static int wasDeleted(const char *Letters) {
  const int IsSame = strcmp(Deleted, Letters) == 0;
  memset(Deleted, 0, sizeof Deleted);
  return IsSame;
}

static int copyTail(MPI_Comm Comm, int Key, void *State, void *Value,
                    void *Copy, int *Flag) {
  *(char **)Copy = (char *)Value + 1;
  *Flag = 1;
  return *(int *)State;
}

static int noteDeletion(MPI_Comm Comm, int Key, void *Value, void *State) {
  Deleted[strlen(Deleted)] = *(char *)Value;
  return State ? *(int *)State : MPI_SUCCESS;
}

static int noteTypeDeletion(MPI_Datatype Type, int Key, void *Value,
                            void *State) {
  return noteDeletion(MPI_COMM_NULL, Key, Value, State);
}

static int deleteOther(MPI_Comm Comm, int Key, void *Value, void *State) {
  return MPI_Comm_delete_attr(Comm, *(int *)State);
}

static void checkCommunicators(void) {
  int Key, Uncopied, Meddler, Flag, Outcome = MPI_SUCCESS;
  char *Value;
  MPI_Comm Comm, Copy;
  MPI_Comm_dup(WORLD, &Comm);
  MPI_Comm_create_keyval(copyTail, noteDeletion, &Key, &Outcome);
  MPI_Keyval_create(MPI_NULL_COPY_FN, noteDeletion, &Uncopied, NULL);
  MPI_Comm_set_attr(Comm, Key, "x");
  MPI_Comm_set_attr(Comm, Key, "ab");
  MPI_Attr_put(Comm, Uncopied, "u");
  EXPECT(wasDeleted("x"));

  MPI_Comm_dup(Comm, &Copy);
  MPI_Comm_get_attr(Copy, Key, &Value, &Flag);
  EXPECT(Flag && *Value == 'b');
  MPI_Attr_get(Copy, Uncopied, &Value, &Flag);
  EXPECT(!Flag);
  MPI_Comm_free(&Copy);
  EXPECT(wasDeleted("b"));

  Outcome = MPI_ERR_OTHER;
  EXPECT_EQ(MPI_Comm_dup(Comm, &Copy), MPI_ERR_OTHER);
  EXPECT_EQ(MPI_Attr_delete(Comm, Key), MPI_ERR_OTHER);
  EXPECT(wasDeleted("a"));
  Outcome = MPI_SUCCESS;

  // A freed keyval lasts as long as its attributes.
  int Stale = Key;
  MPI_Comm_free_keyval(&Key);
  MPI_Comm_create_keyval(MPI_COMM_DUP_FN, deleteOther, &Meddler, &Stale);
  MPI_Comm_set_attr(Comm, Meddler, NULL);
  EXPECT_EQ(MPI_Comm_free(&Comm), MPI_SUCCESS);
  EXPECT(wasDeleted("au") && Key == MPI_KEYVAL_INVALID);
  EXPECT_EQ(MPI_Comm_get_attr(WORLD, Stale, &Value, &Flag), MPI_ERR_KEYVAL);
  EXPECT_EQ(MPI_Type_set_attr(MPI_INT, Meddler, NULL), MPI_ERR_KEYVAL);
}

static void checkPredefined(void) {
  int *Value, Flag;
  MPI_Comm_get_attr(WORLD, MPI_TAG_UB, &Value, &Flag);
  EXPECT(Flag && *Value == INT_MAX);
  MPI_Comm_get_attr(WORLD, MPI_UNIVERSE_SIZE, &Value, &Flag);
  EXPECT(Flag && *Value == Size);
  EXPECT_EQ(MPI_Comm_set_attr(WORLD, MPI_TAG_UB, Value), MPI_ERR_KEYVAL);
  EXPECT_EQ(MPI_Comm_get_attr(WORLD, MPI_WIN_BASE, &Value, &Flag),
            MPI_ERR_KEYVAL);
}

static void checkTypes(void) {
  int Key, Flag;
  char *Value;
  MPI_Datatype Copy;
  MPI_Type_create_keyval(MPI_TYPE_DUP_FN, noteTypeDeletion, &Key, NULL);
  MPI_Type_set_attr(MPI_INT, Key, "i");
  MPI_Type_get_attr(MPI_FLOAT, Key, &Value, &Flag);
  EXPECT(!Flag);
  MPI_Type_dup(MPI_INT, &Copy);
  MPI_Type_delete_attr(MPI_INT, Key);
  MPI_Type_get_attr(Copy, Key, &Value, &Flag);
  EXPECT(Flag && *Value == 'i');
  MPI_Type_free_keyval(&Key);
  MPI_Type_free(&Copy);
  EXPECT(wasDeleted("ii"));
}

static void checkNames(void) {
  char Name[MPI_MAX_OBJECT_NAME], Long[2 * MPI_MAX_OBJECT_NAME] = {0};
  int Length;
  MPI_Comm Copy;
  MPI_Comm_get_name(MPI_COMM_SELF, Name, &Length);
  EXPECT_EQ(strcmp(Name, "MPI_COMM_SELF"), 0);
  MPI_Comm_set_name(WORLD, " all  ");
  MPI_Comm_get_name(WORLD, Name, &Length);
  EXPECT(Length == 4 && strcmp(Name, " all") == 0);
  MPI_Comm_dup(WORLD, &Copy);
  MPI_Comm_get_name(Copy, Name, &Length);
  EXPECT_EQ(Length, 0);

  MPI_Type_get_name(MPI_DOUBLE_INT, Name, &Length);
  EXPECT_EQ(strcmp(Name, "MPI_DOUBLE_INT"), 0);
  memset(Long, 'n', sizeof Long - 1);
  MPI_Type_set_name(MPI_DOUBLE_INT, Long);
  MPI_Type_get_name(MPI_DOUBLE_INT, Name, &Length);
  EXPECT_EQ(Length, MPI_MAX_OBJECT_NAME - 1);
}

static void checkInfo(void) {
  char Text[MPI_MAX_INFO_KEY + 1] = {0};
  int Count, Flag;
  MPI_Info Info, Copy, Stale;
  MPI_Info_create(&Info);
  memset(Text, 'k', MPI_MAX_INFO_KEY);
  EXPECT_EQ(MPI_Info_set(Info, Text, ""), MPI_ERR_INFO_KEY);
  EXPECT_EQ(MPI_Info_set(Info, "a", NULL), MPI_ERR_INFO_VALUE);
  MPI_Info_set(Info, "a", "1");
  MPI_Info_set(Info, "b", "2");
  MPI_Info_set(Info, "c", "3");
  MPI_Info_set(Info, "b", "second");
  MPI_Info_delete(Info, "a");
  EXPECT_EQ(MPI_Info_delete(Info, "a"), MPI_ERR_INFO_NOKEY);
  MPI_Info_dup(Info, &Copy);
  Stale = Info;
  MPI_Info_free(&Info);
  EXPECT_EQ(MPI_Info_get_nkeys(Stale, &Count), MPI_ERR_INFO);
  EXPECT_EQ(MPI_Comm_set_info(WORLD, Stale), MPI_ERR_INFO);

  MPI_Info_get_nthkey(Copy, 1, Text);
  EXPECT_EQ(strcmp(Text, "c"), 0);
  EXPECT_EQ(MPI_Info_get_nthkey(Copy, 2, Text), MPI_ERR_ARG);
  MPI_Info_get_valuelen(Copy, "b", &Count, &Flag);
  MPI_Info_get(Copy, "b", 3, Text, &Flag);
  EXPECT(Flag && Count == 6 && strcmp(Text, "sec") == 0);

  MPI_Comm_set_info(WORLD, Copy);
  MPI_Comm_get_info(WORLD, &Info);
  MPI_Info_get_nkeys(Info, &Count);
  EXPECT_EQ(Count, 0);

  MPI_Info_get(MPI_INFO_ENV, "argv", 20, Text, &Flag);
  EXPECT(Flag && strcmp(Text, "one two") == 0);
  MPI_Info_get(MPI_INFO_ENV, "maxprocs", 20, Text, &Flag);
  EXPECT(Flag && strcmp(Text, "2") == 0);
  EXPECT_EQ(MPI_Info_set(MPI_INFO_ENV, "a", "1"), MPI_ERR_INFO);
}

int main(void) {
  beginTest();
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  checkCommunicators();
  checkPredefined();
  checkTypes();
  checkNames();
  checkInfo();

  for (char *Value = "abc"; *Value; ++Value) {
    int Key;
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, noteDeletion, &Key, NULL);
    MPI_Comm_set_attr(MPI_COMM_SELF, Key, Value);
  }
  const int Status = endTest();
  printf("finalize deleted %s\n", Deleted);
  return Status;
}
