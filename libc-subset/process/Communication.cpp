// Sockets, and the other ways between processes, which a rank does not have.

#include "support/System.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <poll.h>
#include <stdio.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <syslog.h>

using namespace mpi2gpu::libc;

int socket(int, int, int) { return unsupported("socket"); }
int socketpair(int, int, int, int[2]) { return unsupported("socketpair"); }
int bind(int, const struct sockaddr *, socklen_t) {
  return unsupported("bind");
}
int listen(int, int) { return unsupported("listen"); }
int accept(int, struct sockaddr *, socklen_t *) {
  return unsupported("accept");
}
int connect(int, const struct sockaddr *, socklen_t) {
  return unsupported("connect");
}
int shutdown(int, int) { return unsupported("shutdown"); }
int getsockname(int, struct sockaddr *, socklen_t *) {
  return unsupported("getsockname");
}
int getpeername(int, struct sockaddr *, socklen_t *) {
  return unsupported("getpeername");
}
int getsockopt(int, int, int, void *, socklen_t *) {
  return unsupported("getsockopt");
}
int setsockopt(int, int, int, const void *, socklen_t) {
  return unsupported("setsockopt");
}
ssize_t send(int, const void *, size_t, int) { return unsupported("send"); }
ssize_t recv(int, void *, size_t, int) { return unsupported("recv"); }
ssize_t sendto(int, const void *, size_t, int, const struct sockaddr *,
               socklen_t) {
  return unsupported("sendto");
}
ssize_t recvfrom(int, void *, size_t, int, struct sockaddr *, socklen_t *) {
  return unsupported("recvfrom");
}

int poll(struct pollfd *, nfds_t, int) { return unsupported("poll"); }

void openlog(const char *, int, int) { unsupported("openlog"); }
void syslog(int, const char *, ...) { unsupported("syslog"); }
void closelog() { unsupported("closelog"); }

key_t ftok(const char *, int) { return unsupported("ftok"); }

int semget(key_t, int, int) { return unsupported("semget"); }
int semop(int, struct sembuf *, size_t) { return unsupported("semop"); }
int semctl(int, int, int, ...) { return unsupported("semctl"); }

int shmget(key_t, size_t, int) { return unsupported("shmget"); }
int shmdt(const void *) { return unsupported("shmdt"); }
int shmctl(int, int, struct shmid_ds *) { return unsupported("shmctl"); }

in_addr_t inet_addr(const char *) { return unsupported("inet_addr"); }
int inet_pton(int, const char *, void *) { return unsupported("inet_pton"); }

void *shmat(int, const void *, int) {
  return reinterpret_cast<void *>(intptr_t{unsupported("shmat")});
}

int inet_aton(const char *, in_addr *) {
  unsupported("inet_aton");
  return 0;
}

const char *inet_ntop(int, const void *, char *, socklen_t) {
  unsupported("inet_ntop");
  return nullptr;
}

char *inet_ntoa(in_addr Address) {
  static char Text[INET_ADDRSTRLEN];
  const auto *Bytes = reinterpret_cast<const uint8_t *>(&Address);
  snprintf(Text, sizeof Text, "%d.%d.%d.%d", Bytes[0], Bytes[1], Bytes[2],
           Bytes[3]);
  return Text;
}

int h_errno;

static hostent *failToLookUp(const char *Function) {
  unsupported(Function);
  h_errno = NO_RECOVERY;
  return nullptr;
}

hostent *gethostbyname(const char *) { return failToLookUp("gethostbyname"); }
hostent *gethostbyaddr(const void *, socklen_t, int) {
  return failToLookUp("gethostbyaddr");
}

int getaddrinfo(const char *, const char *, const addrinfo *, addrinfo **) {
  unsupported("getaddrinfo");
  return EAI_SYSTEM;
}

int getnameinfo(const sockaddr *, socklen_t, char *, socklen_t, char *,
                socklen_t, int) {
  unsupported("getnameinfo");
  return EAI_SYSTEM;
}

/// There is never a list to free.
void freeaddrinfo(addrinfo *) {}

const char *gai_strerror(int Error) {
  return Error == EAI_SYSTEM ? "System error" : "Unknown error";
}
