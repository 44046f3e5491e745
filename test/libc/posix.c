// Searching, patterns, streams in memory and the rarer calls on files behave as
// in glibc on Linux.
// RUN: same-as-native %s %t

#define _GNU_SOURCE
#include "Inputs/show.h"

#include <dirent.h>
#include <error.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <glob.h>
#include <pthread.h>
#include <regex.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <threads.h>
#include <time.h>
#include <uchar.h>
#include <unistd.h>
#include <utime.h>
#include <wchar.h>
#include <wctype.h>

static int compare(const void *a, const void *b) {
  return *(const int *)a - *(const int *)b;
}
static void mixKey(void *key) { digest += *(int *)key; }

static int deepest;

static void visit(const void *node, VISIT stage, int depth) {
  if (stage == postorder || stage == leaf)
    mix(**(int *const *)node);
  deepest = depth > deepest ? depth : deepest;
}

HELPER void trees(void) {
  static int keys[200];
  void *root = NULL;
  for (int i = 0; i < 200; i++) {
    keys[i] = i;
    mix(**(int **)tsearch(keys + i, &root, compare));
  }
  twalk(root, visit);
  SHOW(deepest < 30);
  for (int i = 0; i < 400; i++) {
    mix(!tdelete(keys + below(200), &root, compare));
    mix(!tfind(keys + below(200), &root, compare));
    if (below(2))
      tsearch(keys + below(200), &root, compare);
  }
  twalk(root, visit);
  tdestroy(root, mixKey);
  SHOW(digest);
}

HELPER void tables(void) {
  static char names[13][2];
  SHOW(hcreate(8));
  for (int i = 0; i < 13; i++) {
    names[i][0] = 'a' + i;
    SHOW_ERRNO(!hsearch((ENTRY){names[i], names[i]}, ENTER));
  }
  SHOW_TEXT(hsearch((ENTRY){"c", "other"}, ENTER)->data);
  SHOW_ERRNO(hsearch((ENTRY){"z"}, FIND));
  hdestroy();

  int array[3] = {4, 5};
  size_t count = 2;
  SHOW(lfind(&(int){6}, array, &count, sizeof(int), compare));
  SHOW((int *)lsearch(&(int){6}, array, &count, sizeof(int), compare) - array);
  SHOW((int *)lsearch(&(int){5}, array, &count, sizeof(int), compare) - array);

  struct qelem list[3];
  insque(list, NULL);
  insque(list + 1, list);
  insque(list + 2, list);
  remque(list + 2);
  SHOW(list[0].q_forw == list + 1 && list[1].q_back == list);
}

HELPER void memoryStreams(void) {
  char array[12] = "12 ab";
  char line[20];
  FILE *file = fmemopen(array, sizeof array, "a+");
  SHOW(ftell(file));
  SHOW(fprintf(file, "%d", 345));
  rewind(file);
  SHOW(fgetc(file));
  SHOW(ftell(file));
  SHOW_TEXT(fgets(line, sizeof line, file));
  SHOW_ERRNO(fseek(file, 13, SEEK_SET));
  SHOW(fclose(file));
  file = fmemopen(array, 6, "w");
  fputs("far too long", file);
  SHOW(fflush(file));
  fclose(file);
  SHOW_TEXT(array);

  char *text;
  size_t size;
  file = open_memstream(&text, &size);
  SHOW(fprintf(file, "%5000d", 7));
  fputc('!', file);
  SHOW(fflush(file));
  SHOW_TEXT(text + size - 3);
  SHOW(fseek(file, 2, SEEK_CUR));
  fputs("end", file);
  SHOW(fclose(file));
  SHOW(size);
  SHOW_TEXT(text + 5003);
  free(text);

  file = open_memstream(&text, &size);
  fputs("a longer text", file);
  rewind(file);
  fputs("short", file);
  fclose(file);
  SHOW_TEXT(text);
  free(text);
}

static void printNothing(void) {}

HELPER void messages(void) {
  char text[100];
  FILE *saved = stderr;
  stderr = fmemopen(text, sizeof text, "w");
  program_invocation_name = "name";
  error_one_per_line = 1;
  error(0, ENOENT, "a%d", 1);
  error_at_line(0, 0, "f.c", 2, "b");
  error_at_line(0, 0, "f.c", 2, "again");
  error_print_progname = printNothing;
  error(0, 0, "c");
  fclose(stderr);
  stderr = saved;
  SHOW_TEXT(text);
  SHOW(error_message_count);
}

HELPER void patterns(void) {
  SHOW(fnmatch("*.[ch]", "a/b.c", 0));
  SHOW(fnmatch("*.[ch]", "a/b.c", FNM_PATHNAME));

  regex_t expression;
  regmatch_t matches[4];
  char text[12];
  int failure = regcomp(&expression, "a(", REG_EXTENDED);
  SHOW(regerror(failure, &expression, text, sizeof text));
  SHOW_TEXT(text);
  SHOW(regcomp(&expression, "^(a+)(x)?b", REG_EXTENDED | REG_ICASE));
  SHOW(expression.re_nsub);
  SHOW(regexec(&expression, "ab", 0, NULL, REG_NOTBOL));
  SHOW(regexec(&expression, "aAbc", 4, matches, 0));
  for (int i = 0; i < 4; i++)
    SHOW(i * 100 + matches[i].rm_so * 10 + matches[i].rm_eo);
  regfree(&expression);

  struct tm parts = {.tm_sec = 9};
  SHOW_TEXT(strptime("29 Feb 2024 +0130 rest", "%d %b %Y %z", &parts));
  SHOW(parts.tm_yday * 100 + parts.tm_wday * 10 + parts.tm_sec);
  SHOW(parts.tm_gmtoff);
  SHOW_ERRNO(strptime("13", "%m", &parts));
}

static int isVisible(const struct dirent *entry) {
  return entry->d_name[0] != '.';
}

static int showFailure(const char *path, int reason) {
  printf("cannot read %s: %d\n", path, reason);
  return 1;
}

HELPER void directories(void) {
  char folder[] = "[odd]XXXXXX";
  SHOW(chdir(mkdtemp(folder)));
  mkdir("c", 0777);
  close(creat64("b.x", 0666));
  int file = open64("a.x", O_CREAT | O_RDWR, 0666);
  SHOW(posix_fallocate(file, 10, 20));
  SHOW(lseek64(file, 0, SEEK_END));
  SHOW(posix_fadvise(file, 0, 0, 99));
  close(file);

  glob_t found = {.gl_offs = 1};
  SHOW(glob("*.x", GLOB_DOOFFS, NULL, &found));
  SHOW(glob("[c-d]", GLOB_DOOFFS | GLOB_APPEND | GLOB_MARK, NULL, &found));
  for (size_t i = 0; i < found.gl_pathc + 2; i++)
    printf("path %zu: %s\n", i, found.gl_pathv[i] ? found.gl_pathv[i] : "null");
  globfree(&found);
  SHOW(glob("*.y", 0, NULL, &found));
  SHOW(glob("missing/*", 0, showFailure, &found));

  struct dirent **entries;
  for (int left = scandir(".", &entries, isVisible, alphasort); left-- > 0;)
    printf("entry %d: %s\n", left, entries[left]->d_name);
  DIR *directory = opendir(".");
  SHOW(!readdir(directory));
  long position = telldir(directory);
  ino_t second = readdir(directory)->d_ino;
  seekdir(directory, position);
  SHOW(readdir(directory)->d_ino == second);
  closedir(directory);

  struct stat status;
  SHOW(utime("a.x", &(struct utimbuf){1000, 2000}) | stat("a.x", &status));
  SHOW(status.st_mtime * 10 + status.st_atime);
  struct statvfs system;
  SHOW_ERRNO(statvfs("missing", &system));
  SHOW(statvfs("c", &system));
  SHOW(system.f_frsize + system.f_namemax + system.f_flag);
}

HELPER void wideStrings(void) {
  wchar_t wide[12];
  wchar_t *rest;
  const char *from = " ab,cd";
  SHOW(mbsrtowcs(wide, &from, 2, NULL));
  SHOW(mbsrtowcs(wide + 2, &from, 10, NULL));
  SHOW(from);
  SHOW(wcsstr(wcsncat(wide, L"efg", 2), L"def") - wide);
  SHOW(wcstok(wide, L" ,", &rest) - wide);
  SHOW(wcslen(wcstok(NULL, L" ,", &rest)));
  SHOW(wcstok(NULL, L" ,", &rest));
  SHOW(!iswctype(L'f', wctype("xdigit")) +
       2 * !iswctype(L'f', wctype("upper")));
  SHOW(towctrans(L'f', wctrans("toupper")));
  SHOW(wcsftime(wide, 12, L"%b", &(struct tm){.tm_mon = 2}));
  SHOW(wcscmp(wide, L"Mar"));
  char16_t unit;
  SHOW(mbrtoc16(&unit, "q", 1, &(mbstate_t){0}));
  SHOW(unit);
}

HELPER void wideStreams(void) {
  wchar_t wide[12];
  wchar_t *rest;
  SHOW(swprintf(wide, 4, L"%d", 1234));
  SHOW(swprintf(wide, 12, L"%.1f%ls%s", 2.5, L"e1", " x"));
  SHOW(wcstod(wide, &rest));
  SHOW(rest - wide);
  int number;
  SHOW(swscanf(wide, L"2.%d", &number));
  FILE *file = tmpfile();
  SHOW(fwprintf(file, L"%d\n", number));
  SHOW(fputws(L"z", file));
  rewind(file);
  SHOW(wcscmp(fgetws(wide, 12, file), L"5\n"));
  SHOW(fgetwc(file));
  SHOW(fgetwc(file));
  fclose(file);
}

HELPER void oneThread(void) {
  mtx_t mutex;
  SHOW(mtx_init(&mutex, mtx_timed) | mtx_lock(&mutex));
  SHOW(mtx_trylock(&mutex));
  SHOW(mtx_timedlock(&mutex, &(struct timespec){1}));
  SHOW(mtx_unlock(&mutex));
  tss_t key;
  SHOW(tss_create(&key, NULL));
  SHOW(tss_set(key, "kept"));
  SHOW_TEXT(tss_get(key));
}

HELPER void affinity(void) {
  cpu_set_t set;
  SHOW(pthread_getaffinity_np(pthread_self(), sizeof set, &set));
  SHOW(pthread_setaffinity_np(pthread_self(), sizeof set, &set));
  CPU_ZERO(&set);
  SHOW_ERRNO(sched_setaffinity(0, sizeof set, &set));
}

int main(void) {
  trees();
  tables();
  memoryStreams();
  messages();
  patterns();
  directories();
  wideStrings();
  wideStreams();
  oneThread();
  affinity();
}
