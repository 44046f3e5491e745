program io
  use checks
  use mpi
  implicit none
  type point
    integer :: id
    real(8) :: at(2)
    character(3) :: tag
    logical :: on
  end type
  character(40) :: name, line, rows(3)
  character(200) :: message
  integer :: me, e, i, n, k(6), unit, status, grid(0:1, 2)
  integer(8) :: big
  real(8) :: x, long(400), back(400)
  complex :: z
  logical :: yes
  type(point) :: p, q
  namelist /settings/ x, grid, line, yes

  call mpi_init(e)
  call mpi_comm_rank(mpi_comm_world, me, e)
  write (name, '(a,i0)') 'file.', me

  write (line, '(i4.3,f8.3,es11.3,l2,1x,a)') 7, 2.5, 1d-10, .true., 'end'
  call check(line == ' 007   2.500  1.000E-10 T end', 'formats')
  rows = 'untouched'
  write (rows, '(2i3)') (i, i = 1, 4)
  call check(all(rows == ['  1  2   ', '  3  4   ', 'untouched']), 'internal records')
  k = -1
  line = '2*5,,9 (1.5,2) t 123456789012'
  read (line, *) k(1:4), z, yes, big
  call check(all(k == [5, 5, -1, 9, -1, -1]) .and. z == (1.5, 2) .and. yes, 'list input')
  call check(big == 123456789012_8, 'integer(8)')
  read (line, *) k(6:2:-4)
  call check(all(k == [5, 5, -1, 9, -1, 5]), 'input to a section')

  ! Every rank has a unit 10 of its own.
  open (10, file=name, status='replace')
  write (10, '(a)', advance='no') 'rank '
  write (10, '(i0)') me
  write (10, '(a)') trim(shout(me))
  call mpi_barrier(mpi_comm_world, e)
  rewind (10)
  read (10, '(5x,i4)') n
  call check(n == me, 'units are private')
  read (10, '(a)', advance='no', size=n, eor=10) line
  call check(.false., 'eor=')
10 call check(n == 2 .and. line(2:2) == '!', 'size=')
  read (10, *, end=20) n
  call check(.false., 'end=')
20 inquire (10, name=line, opened=yes)
  call check(yes .and. line == name, 'inquire by unit')
  inquire (file=name, number=n)
  call check(n == 10, 'inquire by file')
  close (10, status='delete')
  inquire (file=name, exist=yes)
  call check(.not. yes, 'delete')

  long = [(i * 0.5d0, i = 1, 400)]
  p = point(me, [1d0, 2d0], 'abc', .true.)
  open (newunit=unit, status='scratch', form='unformatted')
  write (unit) long(400:1:-1)
  write (unit) p
  backspace (unit)
  read (unit) q
  call check(q%id == me .and. all(q%at == p%at) .and. q%tag == 'abc' .and. q%on, 'derived type')
  rewind (unit)
  read (unit) back
  call check(unit < 0 .and. all(back == long(400:1:-1)), 'unformatted')
  close (unit)
  write (line, '(i1,2f4.1,a,l1)') point(3, [1d0, 2d0], 'abc', .false.)
  call check(line == '3 1.0 2.0abcF', 'formatted derived type')

  inquire (iolength=n) x, i
  open (11, file=name, access='direct', recl=n)
  write (11, rec=3) 3d0, 30
  write (11, rec=1) 1d0, 10
  read (11, rec=3) x, i
  call check(n == 12 .and. x == 3 .and. i == 30, 'direct access')
  close (11)
  open (11, file=name, access='stream')
  read (11, pos=9) i
  inquire (11, pos=n, size=big)
  call check(i == 10 .and. n == 13 .and. big == 36, 'stream access')
  close (11, status='delete')

  grid = 0
  rows = [character(40) :: '&settings grid(0,2)=4 x=2.5', 'line="two words" yes=T', '/']
  read (rows, nml=settings)
  call check(x == 2.5 .and. grid(0, 2) == 4 .and. sum(grid) == 4 .and. line == 'two words', 'namelist input')
  open (12, status='scratch', delim='quote')
  write (12, nml=settings)
  x = 0
  grid = 0
  rewind (12)
  read (12, nml=settings)
  call check(x == 2.5 .and. grid(0, 2) == 4, 'namelist output')

  open (13, file='absent', status='old', iostat=status, iomsg=message)
  call check(status > 0 .and. index(message, 'No such file') > 0, 'iostat=')
  line = 'x'
  read (line, '(i3)', err=30) n
  call check(.false., 'err=')

  ! All ranks read one file, which is open in each.
30 if (me == 0) then
    open (14, file='shared')
    write (14, *) 42
    flush (14)
  end if
  call mpi_barrier(mpi_comm_world, e)
  if (me > 0) open (14, file='shared', action='read')
  rewind (14)
  read (14, *) n
  call check(n == 42, 'one file in all ranks')

  call report()
  call mpi_finalize(e)
contains
  character(8) function shout(number)
    integer, intent(in) :: number
    write (shout, '(i0,a)') number, '!'
  end function
end program
