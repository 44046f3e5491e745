/* Network addresses as text. */

#ifndef _ARPA_INET_H
#define _ARPA_INET_H

#include <netinet/in.h>

__BEGIN_DECLS

char *inet_ntoa(struct in_addr);
in_addr_t inet_addr(const char *) __MPI2GPU_NO_NETWORK;
int inet_aton(const char *, struct in_addr *) __MPI2GPU_NO_NETWORK;
int inet_pton(int, const char *, void *) __MPI2GPU_NO_NETWORK;
const char *inet_ntop(int, const void *, char *,
                      socklen_t) __MPI2GPU_NO_NETWORK;

__END_DECLS

#endif
