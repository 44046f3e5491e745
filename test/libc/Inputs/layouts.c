#define _GNU_SOURCE
#include <fnmatch.h>
#include <glob.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <regex.h>
#include <search.h>
#include <sys/ipc.h>
#include <sys/mman.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/un.h>
#include <syslog.h>
#include <utime.h>

long fnmatch_h[] = {FNM_PATHNAME, FNM_FILE_NAME, FNM_NOESCAPE, FNM_PERIOD, FNM_LEADING_DIR,
    FNM_CASEFOLD, FNM_EXTMATCH, FNM_NOMATCH};

long glob_h[] = {GLOB_ERR, GLOB_MARK, GLOB_NOSORT, GLOB_DOOFFS, GLOB_NOCHECK, GLOB_APPEND,
    GLOB_NOESCAPE, GLOB_PERIOD, GLOB_BRACE, GLOB_NOMAGIC, GLOB_TILDE, GLOB_ONLYDIR,
    GLOB_TILDE_CHECK, GLOB_NOSPACE, GLOB_ABORTED, GLOB_NOMATCH, GLOB_NOSYS, sizeof(glob_t)};

long netdb_h[] = {HOST_NOT_FOUND, TRY_AGAIN, NO_RECOVERY, NO_DATA, AI_PASSIVE, AI_CANONNAME,
    AI_NUMERICHOST, AI_ADDRCONFIG, NI_NUMERICHOST, NI_NUMERICSERV, NI_MAXHOST, NI_MAXSERV,
    EAI_NONAME, EAI_AGAIN, EAI_FAIL, EAI_SYSTEM, sizeof(struct hostent), sizeof(struct addrinfo)};

long netinet_in_h[] = {IPPROTO_IP, IPPROTO_TCP, IPPROTO_UDP, INADDR_ANY, INADDR_LOOPBACK,
    INADDR_NONE, INET_ADDRSTRLEN, INET6_ADDRSTRLEN, sizeof(struct in_addr), sizeof(struct in6_addr),
    sizeof(struct sockaddr_in), sizeof(struct sockaddr_in6)};

long netinet_tcp_h[] = {SOL_TCP, TCP_NODELAY, TCP_MAXSEG};

long poll_h[] = {POLLIN, POLLPRI, POLLOUT, POLLERR, POLLHUP, POLLNVAL, sizeof(struct pollfd)};

long regex_h[] = {REG_EXTENDED, REG_ICASE, REG_NEWLINE, REG_NOSUB, REG_NOTBOL, REG_NOTEOL,
    REG_NOERROR, REG_NOMATCH, REG_BADPAT, REG_ECOLLATE, REG_ECTYPE, REG_EESCAPE, REG_ESUBREG,
    REG_EBRACK, REG_EPAREN, REG_EBRACE, REG_BADBR, REG_ERANGE, REG_ESPACE, REG_BADRPT,
    sizeof(regex_t), sizeof(regmatch_t)};

long search_h[] = {sizeof(struct hsearch_data), sizeof(struct qelem), sizeof(ENTRY)};

long sys_ipc_h[] = {IPC_PRIVATE, IPC_CREAT, IPC_EXCL, IPC_NOWAIT, IPC_RMID, IPC_SET, IPC_STAT,
    sizeof(struct ipc_perm)};

long sys_mman_h[] = {PROT_NONE, PROT_READ, PROT_WRITE, PROT_EXEC, MAP_SHARED, MAP_PRIVATE,
    MAP_FIXED, MAP_ANONYMOUS, MAP_ANON, MAP_NORESERVE, MAP_POPULATE, MADV_NORMAL, MADV_RANDOM,
    MADV_SEQUENTIAL, MADV_WILLNEED, MADV_HUGEPAGE, MADV_NOHUGEPAGE, POSIX_MADV_NORMAL,
    POSIX_MADV_RANDOM, POSIX_MADV_SEQUENTIAL, POSIX_MADV_WILLNEED, POSIX_MADV_DONTNEED, MS_ASYNC,
    MS_INVALIDATE, MS_SYNC, MCL_CURRENT, MCL_FUTURE};

long sys_sem_h[] = {SEM_UNDO, GETVAL, GETALL, SETVAL, SETALL, sizeof(struct sembuf)};

long sys_shm_h[] = {SHM_R, SHM_W, SHM_HUGETLB, SHM_RDONLY, SHM_RND, sizeof(struct shmid_ds)};

long sys_socket_h[] = {AF_UNSPEC, AF_UNIX, AF_LOCAL, AF_INET, AF_INET6, PF_UNSPEC, PF_UNIX,
    PF_LOCAL, PF_INET, PF_INET6, SOCK_STREAM, SOCK_DGRAM, SOCK_RAW, SOL_SOCKET, SOMAXCONN,
    SO_REUSEADDR, SO_ERROR, SO_BROADCAST, SO_SNDBUF, SO_RCVBUF, SO_KEEPALIVE, SO_LINGER,
    SO_REUSEPORT, SO_RCVTIMEO, SO_SNDTIMEO, MSG_PEEK, MSG_DONTWAIT, MSG_WAITALL, MSG_NOSIGNAL,
    SHUT_RD, SHUT_WR, SHUT_RDWR, sizeof(struct sockaddr), sizeof(struct sockaddr_storage),
    sizeof(struct linger)};

long sys_statfs_h[] = {sizeof(struct statfs)};

long sys_statvfs_h[] = {ST_RDONLY, ST_NOSUID, sizeof(struct statvfs)};

long sys_un_h[] = {sizeof(struct sockaddr_un)};

long syslog_h[] = {LOG_EMERG, LOG_ALERT, LOG_CRIT, LOG_ERR, LOG_WARNING, LOG_NOTICE, LOG_INFO,
    LOG_DEBUG, LOG_PID, LOG_CONS, LOG_NDELAY, LOG_PERROR, LOG_USER, LOG_DAEMON, LOG_LOCAL0};

long utime_h[] = {sizeof(struct utimbuf)};
