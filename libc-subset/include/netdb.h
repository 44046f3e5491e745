/* Looking up hosts, which a rank cannot do. */

#ifndef _NETDB_H
#define _NETDB_H

#include <netinet/in.h>

#define HOST_NOT_FOUND 1
#define TRY_AGAIN 2
#define NO_RECOVERY 3
#define NO_DATA 4

#define AI_PASSIVE 0x1
#define AI_CANONNAME 0x2
#define AI_NUMERICHOST 0x4
#define AI_ADDRCONFIG 0x20

#define NI_NUMERICHOST 1
#define NI_NUMERICSERV 2
#define NI_MAXHOST 1025
#define NI_MAXSERV 32

#define EAI_NONAME (-2)
#define EAI_AGAIN (-3)
#define EAI_FAIL (-4)
#define EAI_SYSTEM (-11)

struct hostent {
  char *h_name;
  char **h_aliases;
  int h_addrtype;
  int h_length;
  char **h_addr_list;
};

#define h_addr h_addr_list[0]

struct addrinfo {
  int ai_flags;
  int ai_family;
  int ai_socktype;
  int ai_protocol;
  socklen_t ai_addrlen;
  struct sockaddr *ai_addr;
  char *ai_canonname;
  struct addrinfo *ai_next;
};

__BEGIN_DECLS

extern int h_errno;

struct hostent *gethostbyname(const char *) __MPI2GPU_NO_NETWORK;
struct hostent *gethostbyaddr(const void *, socklen_t,
                              int) __MPI2GPU_NO_NETWORK;
int getaddrinfo(const char *, const char *, const struct addrinfo *,
                struct addrinfo **) __MPI2GPU_NO_NETWORK;
int getnameinfo(const struct sockaddr *, socklen_t, char *, socklen_t, char *,
                socklen_t, int) __MPI2GPU_NO_NETWORK;
void freeaddrinfo(struct addrinfo *);
const char *gai_strerror(int);

__END_DECLS

#endif
