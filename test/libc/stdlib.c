// Random numbers, sorting, options, the environment, dates, signals and exit
// behave as in glibc.
// RUN: same-as-native %s %t

#define _GNU_SOURCE
#include "Inputs/show.h"

#include <getopt.h>
#include <pthread.h>
#include <pwd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

HELPER long drawMany(void) {
  for (int i = 0; i < 70; i++)
    mix(random());
  return digest;
}

static void randomNumbers(void) {
  SHOW(rand());
  SHOW(lrand48());
  static const unsigned seeds[] = {0, 42, 0x7fffffff, 0x80000000, 0xdeadbeef};
  for (size_t i = 0; i < COUNT(seeds); i++) {
    unsigned state = seeds[i];
    srand(state);
    srand48(state);
    printf("seed %x: %lx", state, drawMany());
    printf(" %a", drand48());
    printf(" %ld %d\n", mrand48(), rand_r(&state));
  }

  static int32_t states[5][64];
  char *original = NULL;
  for (int i = 0; i < 5; i++) {
    char *before = initstate(7, (char *)states[i], i ? 16 << i : 8);
    original = original ? original : before;
    printf("state %d: %lx\n", i, drawMany());
  }
  setstate((char *)states[2]);
  SHOW(drawMany());
  setstate(original);
  SHOW(drawMany());

  unsigned short own[7] = {1, 2, 3, 4, 5, 6, 7};
  SHOW(erand48(own) * 1e15);
  SHOW(seed48(own)[2]);
  lcong48(own);
  SHOW(lrand48());
  SHOW(jrand48(own));
  SHOW(nrand48(own));

  struct drand48_data apart;
  long drawn;
  srand48_r(-5, &apart);
  mrand48_r(&apart, &drawn);
  SHOW(drawn);
}

static int byFirstByte(const void *a, const void *b) {
  return *(const unsigned char *)a - *(const unsigned char *)b;
}

/// Never negative: a common mistake, which glibc's merge sort forgives.
static int isGreater(const void *a, const void *b, void *calls) {
  ++*(int *)calls;
  return byFirstByte(a, b) > 0;
}

static void sorting(void) {
  static const size_t sizes[] = {1, 3, 4, 8, 24}, counts[] = {0, 1, 2, 7, 50};
  static unsigned char array[50 * 24 + 1] __attribute__((aligned(8)));
  for (size_t i = 0; i < COUNT(sizes) * COUNT(counts); i++) {
    size_t size = sizes[i / COUNT(counts)], count = counts[i % COUNT(counts)];
    unsigned char *base = array + i % 2, key = 3;
    for (size_t j = 0; j < size * count; j++)
      base[j] = below(8);
    int calls = 0;
    if (i % 3)
      qsort(base, count, size, byFirstByte);
    else
      qsort_r(base, count, size, isGreater, &calls);
    unsigned char *found = bsearch(&key, base, count, size, byFirstByte);
    digest = 0;
    mixBytes(base, size * count);
    printf("sort %zu of %zu: %lx, %d calls, key at %td\n", count, size, digest,
           calls, found ? found - base : -1);
  }
}

static void options(void) {
  static char *const words[] = {
      "-a",    "-ab",   "-b",      "-bx",    "-c",      "-cy",
      "-z",    "-az",   "--",      "-",      "one",     "two",
      "--all", "--al",  "--all=1", "--big",  "--big=2", "--b",
      "--bit", "--opt", "--opt=3", "--none", "-all",    "-bi"};
  static const char *const letters[] = {"ab:c::", "+ab:c::", "-ab:c::", ":ab:"};
  static int flag;
  static const struct option longs[] = {{"all", no_argument, NULL, 'A'},
                                        {"big", required_argument, NULL, 'B'},
                                        {"bit", no_argument, &flag, 7},
                                        {"opt", optional_argument, NULL, 'O'},
                                        {NULL, 0, NULL, 0}};
  for (int round = 0; round < 120; round++) {
    char *argv[8] = {"program"};
    int argc = 1 + below(7), option, index = -1;
    for (int i = 1; i < argc; i++)
      argv[i] = words[below(COUNT(words))];
    const char *spec = letters[below(COUNT(letters))];
    printf("options %d %s:", round, spec);
    optind = flag = 0;
    do {
      option = round % 3 == 0 ? getopt(argc, argv, spec)
               : round % 3 == 1
                   ? getopt_long(argc, argv, spec, longs, &index)
                   : getopt_long_only(argc, argv, spec, longs, &index);
      printf(" %d,%d,%s,%d,%d,%d", option, optind, optarg, index, flag,
             option == '?' || option == ':' ? optopt : 0);
    } while (option != -1);
    for (int i = 1; i < argc; i++)
      printf(" %s", argv[i]);
    printf("\n");
  }
}

static void environment(void) {
  static char entry[] = "TEST_B=put";
  SHOW_TEXT(getenv("LC_ALL"));
  SHOW(getenv("LC_ALL") == getenv("LC_ALL"));
  SHOW_TEXT(getenv("LC_AL"));
  SHOW(setenv("TEST_A", "first", 0) + setenv("TEST_A", "second", 0));
  SHOW_TEXT(getenv("TEST_A"));
  SHOW(setenv("TEST_A", "a=b", 1) + putenv(entry));
  entry[7] = 'c';
  SHOW_TEXT(getenv("TEST_A"));
  SHOW(unsetenv("TEST_A"));
  SHOW_TEXT(getenv("TEST_A"));
  SHOW_TEXT(getenv("TEST_B"));
  SHOW_ERRNO(setenv("A=B", "", 1));
  clearenv();
  SHOW_TEXT(getenv("TEST_B"));
}

HELPER const char *describe(const struct tm *parts) {
  static char text[80];
  strftime(text, sizeof text, "%a %F %T %Z %z, day %j, week %V", parts);
  return text;
}

static void dates(void) {
  time_t summer = 1720000000, before = -1;
  setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
  tzset();
  SHOW_TEXT(describe(gmtime(&summer)));
  SHOW_TEXT(describe(localtime(&summer)));
  printf("ctime %s", ctime(&before));
  struct tm parts = {
      .tm_year = 124, .tm_mon = 13, .tm_mday = 30, .tm_isdst = -1};
  SHOW(mktime(&parts));
  SHOW_TEXT(describe(&parts));
  SHOW_ERRNO(timegm(gmtime_r(&before, &parts)));
  SHOW(difftime(before, summer));
  char small[4];
  SHOW(strftime(small, sizeof small, "%Y", &parts));
}

static volatile int signalCount;

static void onSignal(int number) {
  printf("signal %d, call %d\n", number, ++signalCount);
}

static void onSignalWithInfo(int number, siginfo_t *info, void *context) {
  printf("signal %d with info %d\n", number, info->si_signo);
}

static void raiseMore(int number) {
  if (signalCount++ > 0)
    return;
  raise(number);
  raise(SIGUSR1);
  printf("%d calls within the handler\n", signalCount);
}

static void signalsInHandlers(int flags) {
  struct sigaction action = {.sa_flags = flags};
  action.sa_handler = raiseMore;
  sigemptyset(&action.sa_mask);
  sigaddset(&action.sa_mask, SIGUSR1);
  sigaction(SIGUSR1, &action, NULL);
  sigaction(SIGUSR2, &action, NULL);
  signalCount = 0;
  raise(SIGUSR2);
  SHOW(signalCount);
}

static void signals(void) {
  SHOW(signal(SIGUSR1, onSignal) == SIG_DFL);
  SHOW(raise(SIGUSR1));
  sigset_t blocked;
  sigfillset(&blocked);
  sigprocmask(SIG_BLOCK, &blocked, &blocked);
  raise(SIGUSR1);
  SHOW(signalCount);
  sigprocmask(SIG_SETMASK, &blocked, NULL);
  SHOW(signalCount);
  SHOW(signal(SIGUSR1, SIG_IGN) == onSignal);
  SHOW(raise(SIGUSR1));
  SHOW_ERRNO(signal(SIGKILL, onSignal));
  struct sigaction action = {.sa_flags = SA_SIGINFO | SA_RESETHAND};
  action.sa_sigaction = onSignalWithInfo;
  sigemptyset(&action.sa_mask);
  sigaction(SIGWINCH, &action, NULL);
  SHOW(kill(getpid(), SIGWINCH));
  SHOW(raise(SIGWINCH));
}

static void threadless(void) {
  pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  SHOW(pthread_mutex_lock(&mutex));
  SHOW(pthread_mutex_trylock(&mutex));
  SHOW(pthread_mutex_unlock(&mutex));
  pthread_key_t key;
  SHOW(pthread_key_create(&key, NULL));
  SHOW(pthread_setspecific(key, "mine"));
  SHOW_TEXT(pthread_getspecific(key));
}

static int exitSteps;
static void late(void) { SHOW(++exitSteps); }
static void first(void) { SHOW(++exitSteps); }
static void second(void) {
  SHOW(++exitSteps);
  atexit(late);
}

int main(void) {
  // getopt's messages are compared too.
  stderr = stdout;
  atexit(first);
  atexit(second);
  randomNumbers();
  sorting();
  options();
  environment();
  dates();
  signals();
  signalsInHandlers(0);
  signalsInHandlers(SA_NODEFER);
  threadless();
  SHOW_TEXT(getpwuid(0)->pw_name);
  SHOW_TEXT(getpwuid(0)->pw_shell);
  SHOW(div(-7, 2).rem * 10 + lldiv(-7, 2).quot + labs(-100));
}
