! What samples/ring.c prints, by way of the mpi module and Fortran's I/O.
program ring
  use mpi
  integer :: rank, ranks, token = 0, error
  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, error)
  if (rank > 0) call MPI_Recv(token, 1, MPI_INTEGER, rank - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE, error)
  token = token + rank
  if (rank + 1 < ranks) then
    call MPI_Send(token, 1, MPI_INTEGER, rank + 1, 0, MPI_COMM_WORLD, error)
  else
    print '(a, i0, a, i0)', 'the token came back from ', ranks, ' ranks as ', token
  end if
  call MPI_Finalize(error)
end program
