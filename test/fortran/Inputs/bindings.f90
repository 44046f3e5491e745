module callbacks
  use mpi
  implicit none
  integer :: seen = 0
contains
  subroutine add_twice(in, inout, count, datatype)
    integer :: count, datatype, in(count), inout(count)
    if (datatype == mpi_integer) inout = in + inout + 100
  end subroutine

  subroutine note_error(comm, code)
    integer :: comm, code, e
    if (comm == mpi_comm_world) call mpi_error_class(code, seen, e)
  end subroutine

  subroutine note_deletion(comm, key, value, state, e)
    integer :: comm, key, e
    integer(mpi_address_kind) :: value, state
    seen = int(value + state)
    e = mpi_success
  end subroutine
end module

program bindings
  use checks
  use callbacks
  implicit none
  integer :: e, me, other, n, got(2), requests(2), status(mpi_status_size)
  integer :: op, comm, key, info, handler, pair
  integer(mpi_address_kind) :: value, places(2)
  logical :: flag
  character(12) :: text
  real(8) :: best(2)

  call mpi_init(e)
  call mpi_comm_rank(comm=mpi_comm_world, rank=me, ierror=e)
  other = 1 - me

  requests(1) = mpi_request_null
  call mpi_irecv(got, 2, mpi_integer, mpi_any_source, mpi_any_tag, mpi_comm_world, requests(2), e)
  call mpi_send(me, 1, mpi_integer, other, 9, mpi_comm_world, e)
  call mpi_waitany(2, requests, n, status, e)
  call check(n == 2 .and. all(requests == mpi_request_null), 'indices count from 1')
  call mpi_get_count(status, mpi_integer, n, e)
  call check(status(mpi_source) == other .and. status(mpi_tag) == 9 .and. n == 1, 'status')
  call mpi_irecv(got, 1, mpi_integer, other, 5, mpi_comm_world, requests(1), e)
  call mpi_isend(me, 1, mpi_integer, other, 5, mpi_comm_world, requests(2), e)
  call mpi_waitall(2, requests, mpi_statuses_ignore, e)
  call check(got(1) == other .and. mpi_statuses_ignore(mpi_tag, 1) /= 5, 'ignored statuses')

  best = [5d0 - me, dble(me)]
  call mpi_allreduce(mpi_in_place, best, 1, mpi_2double_precision, mpi_minloc, mpi_comm_world, e)
  call check(all(best == [4, 1]), 'in place')
  call mpi_op_create(add_twice, .true., op, e)
  call mpi_allreduce(me, n, 1, mpi_integer, op, mpi_comm_world, e)
  call check(n == 101, 'operator')
  call mpi_alltoallw([me, me + 2], [1, 1], [0, 4], [mpi_integer, mpi_integer], &
                     got, [1, 1], [0, 4], [mpi_integer, mpi_integer], mpi_comm_world, e)
  call check(all(got == [0, 1] + 2 * me), 'arrays of datatypes')

  call mpi_get_address(seen, places(1), e)
  call mpi_type_create_struct(1, [1], places, [mpi_integer], pair, e)
  call mpi_type_commit(pair, e)
  seen = 50 + me
  call mpi_bcast(mpi_bottom, 1, pair, 1, mpi_comm_world, e)
  call check(seen == 51, 'bottom')

  call mpi_cart_create(mpi_comm_world, 1, [2], [.true.], .false., comm, e)
  call mpi_cart_shift(comm, 0, 1, got(1), got(2), e)
  call check(all(got == other), 'logicals')
  call mpi_comm_set_name(comm, 'ring  ', e)
  text = repeat('?', 12)
  call mpi_comm_get_name(comm, text, n, e)
  call check(text == 'ring' .and. n == 4, 'names')
  call mpi_info_create(info, e)
  call mpi_info_set(info, ' key ', 'value', e)
  call mpi_info_get(info, 'key', 12, text, flag, e)
  call check(flag .and. text == 'value', 'info')

  call mpi_comm_get_attr(mpi_comm_world, mpi_tag_ub, value, flag, e)
  call check(flag .and. value >= 32767 .and. value <= huge(n), 'predefined attribute')
  call mpi_comm_create_keyval(mpi_comm_dup_fn, note_deletion, key, 3_mpi_address_kind, e)
  call mpi_comm_set_attr(comm, key, 40_mpi_address_kind, e)
  call mpi_comm_dup(comm, n, e)
  call mpi_comm_free(n, e)
  call check(seen == 43 .and. n == mpi_comm_null, 'attribute callbacks')

  call mpi_comm_create_errhandler(note_error, handler, e)
  call mpi_comm_set_errhandler(mpi_comm_world, handler, e)
  call mpi_send(me, 1, mpi_integer, 99, 0, mpi_comm_world, e)
  call check(e /= mpi_success .and. seen == mpi_err_rank, 'error handler')
  call check(mpi_wtick() > 0 .and. mpi_wtime() >= 0, 'functions')
  call mpi_sizeof(best, got(1), e)
  call pmpi_sizeof((1d0, 0d0), got(2), e)
  call mpi_sizeof(1_2, n, e)
  call check(all(got == [8, 16]) .and. n == 2 .and. e == mpi_success, 'sizeof')

  call report()
  call mpi_finalize(e)
end program
