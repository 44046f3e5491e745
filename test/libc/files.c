// Streams, descriptors and paths behave as in glibc on Linux.
// RUN: same-as-native %s %t

#define _GNU_SOURCE
#include "Inputs/show.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

static char block[10000];

HELPER long sizeOf(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 ? status.st_size : -1;
}

HELPER const char *contentOf(const char *path) {
  int file = open(path, O_RDONLY);
  block[read(file, block, 100)] = '\0';
  close(file);
  return block;
}

/// Sizes on both sides of the buffer's.
static size_t someSize(void) {
  return below(4) ? below(300) : below(sizeof block);
}

static void mixBlock(size_t size) {
  mix(size);
  for (size_t i = 0; i < size; i += 61)
    mix(block[i]);
}

static void readSomething(FILE *file) {
  switch (below(4)) {
  case 0:
    mixBlock(fread(block, 1, someSize(), file));
    break;
  case 1:
    mixBlock(fgets(block, 1 + below(200), file) ? strlen(block) : 0);
    break;
  case 2:
    mix(ungetc(fgetc(file), file));
    break;
  default:
    mix(getc(file));
  }
}

static void writeSomething(FILE *file) {
  switch (below(3)) {
  case 0:
    memset(block, 'a' + below(26), sizeof block);
    mix(fwrite(block, 1, someSize(), file));
    break;
  case 1:
    mix(fprintf(file, "%*d\n", (int)someSize(), 5));
    break;
  default:
    mix(putc('0' + below(10), file));
  }
}

static void randomOperations(const char *mode) {
  FILE *file = fopen("random", mode);
  for (int round = 0; round < 30; round++) {
    mix(fseek(file, 0, SEEK_END));
    long size = ftell(file);
    mix(fseek(file, below(size + 10), SEEK_SET));
    for (int turn = 0; turn < 2; turn++) {
      int writes = below(2);
      for (int steps = 1 + below(4); steps--;)
        writes ? writeSomething(file) : readSomething(file);
      mix(ftell(file) * 4 + feof(file) * 2 + ferror(file));
      mix(fseek(file, 0, SEEK_CUR));
    }
    printf("%s %d: %lx\n", mode, round, digest);
  }
  fclose(file);
}

static void streams(void) {
  SHOW_ERRNO(fopen("missing", "r"));
  SHOW_ERRNO(fopen("text", "q"));
  FILE *file = fopen("text", "w");
  SHOW(fputs("12 3.5e1 word\nsecond;last", file));
  SHOW(sizeOf("text"));
  SHOW(fflush(NULL));
  SHOW(sizeOf("text"));
  SHOW_ERRNO(fgetc(file));
  SHOW(ferror(file));
  SHOW_ERRNO(fopen("text", "wx"));

  SHOW(freopen("text", "r", file) == file);
  int whole;
  double real;
  SHOW(fscanf(file, "%d%lf", &whole, &real));
  SHOW(whole * real);
  fpos_t mark;
  SHOW(fgetpos(file, &mark));
  char *line = NULL;
  size_t capacity = 0;
  SHOW(getline(&line, &capacity, file));
  SHOW(getdelim(&line, &capacity, ';', file));
  SHOW(getline(&line, &capacity, file));
  SHOW_TEXT(line);
  SHOW(getline(&line, &capacity, file));
  SHOW(fscanf(file, "%d", &whole));
  SHOW(ungetc('!', file));
  SHOW(feof(file));
  SHOW(getc(file));
  SHOW(fsetpos(file, &mark));
  SHOW(fscanf(file, " word second;las%lf", &real));
  SHOW(fsetpos(file, &mark));
  SHOW(fscanf(file, " word seco%lf", &real));
  SHOW(fread(block, 2, 10, file));
  SHOW_ERRNO(fputc('x', file));
  SHOW_ERRNO(fseek(file, -1, SEEK_SET));
  fclose(file);

  file = tmpfile();
  fprintf(file, "%5000d\n", 1);
  rewind(file);
  SHOW(getline(&line, &capacity, file));
  free(line);
  fclose(file);

  file = fopen("text", "a");
  SHOW(ftell(file));
  setvbuf(file, NULL, _IOLBF, 0);
  fputs(" line\n", file);
  SHOW(sizeOf("text"));
  fclose(file);

  file = fopen("/dev/full", "w");
  fputs("lost", file);
  SHOW_ERRNO(fclose(file) == EOF && errno == ENOSPC);
}

static void descriptors(void) {
  int file = open("data", O_RDWR | O_CREAT, 0600), copy = dup(file);
  SHOW(writev(file, (struct iovec[]){{"ab", 2}, {"cdef", 4}}, 2));
  SHOW(lseek(copy, -2, SEEK_CUR));
  SHOW(pwrite(file, "X", 1, 1));
  SHOW(read(file, block, 10));
  SHOW(pread(copy, block, 3, 0));
  SHOW(ftruncate(file, 5) + fsync(file) + isatty(file));
  SHOW_TEXT(contentOf("data"));
  char *mapped = mmap(NULL, 5, PROT_READ, MAP_PRIVATE, file, 0);
  SHOW_TEXT(mapped);
  SHOW(munmap(mapped, 5));
  SHOW(close(copy));
  SHOW_ERRNO(close(copy));
  SHOW_ERRNO(write(-1, "", 1));
  SHOW_ERRNO(fdopen(open("data", O_RDONLY), "w"));

  FILE *stream = fopen("again", "w");
  fputs("lost", stream);
  fputs("new", freopen(NULL, "w", stream));
  fclose(stream);
  stream = fdopen(open("again", O_RDWR), "a+");
  fputs("er", stream);
  fclose(stream);
  SHOW_TEXT(contentOf("again"));

  // stdout is sent to a file and brought back.
  fflush(stdout);
  int saved = dup(STDOUT_FILENO);
  dup2(file, STDOUT_FILENO);
  printf("printed");
  fflush(stdout);
  dup2(saved, STDOUT_FILENO);
  SHOW_TEXT(contentOf("data") + 6);
  freopen("log", "w", stderr);
  errno = EACCES;
  perror("subject");
  fflush(stderr);
  SHOW_TEXT(strtok((char *)contentOf("log"), "\n"));
}

static void paths(void) {
  struct stat status;
  umask(027);
  SHOW(umask(077));
  SHOW(mkdir("folder", 0777));
  SHOW_ERRNO(mkdir("folder", 0777));
  SHOW(stat("folder", &status));
  SHOW(status.st_mode);
  SHOW(rename("data", "folder/moved") + symlink("moved", "folder/link"));
  SHOW(link("text", "folder/hard") + truncate("text", 3) + chmod("text", 0640));
  SHOW(sizeOf("folder/link") * 100 + sizeOf("folder/hard"));
  SHOW(lstat("folder/link", &status) == 0 && S_ISLNK(status.st_mode));
  SHOW(readlink("folder/link", block, 3));
  SHOW_TEXT(strrchr(realpath("folder/link", block), '/'));
  SHOW_ERRNO(access("data", F_OK));
  SHOW_ERRNO(remove("folder"));
  SHOW_ERRNO(chdir("text"));

  SHOW(chdir("folder"));
  SHOW_TEXT(strrchr(getcwd(block, sizeof block), '/'));
  SHOW_ERRNO(getcwd(block, 2));
  DIR *folder = opendir(".");
  for (struct dirent *entry; (entry = readdir(folder));)
    printf("entry %s: %d\n", entry->d_name, unlink(entry->d_name));
  closedir(folder);
  SHOW(chdir(".."));
  SHOW(remove("folder"));
  SHOW_ERRNO(opendir("folder"));
  SHOW_ERRNO(access(tmpnam(NULL), F_OK));
  SHOW_TEXT(mktemp(strcpy(block, "tooFewXXX")));
}

int main(void) {
  char home[] = "rankXXXXXX";
  if (!mkdtemp(home) || chdir(home) != 0)
    return 1;
  randomOperations("w+");
  randomOperations("r+");
  randomOperations("a+");
  streams();
  descriptors();
  paths();
}
