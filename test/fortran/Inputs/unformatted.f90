program unformatted
  use checks
  implicit none
  type cell
    integer(1) :: mark
    real(8) :: mass
    character(3) :: tag
  end type
  character(5) :: how
  real(8) :: long(300)
  integer :: i

  long = [(i / 7d0, i = 1, size(long))]
  call get_command_argument(1, how)
  call sequential('native')
  call sequential('big_endian')
  call positioned()
  if (how == 'read') call report()
contains
  subroutine sequential(order)
    character(*), intent(in) :: order
    real(8) :: back(size(long))
    integer(2) :: short
    integer :: status
    complex :: z
    logical :: flags(2)
    type(cell) :: one
    open (10, file=order // '.dat', form='unformatted', convert=order)
    if (how == 'write') then
      write (10) -2_2, (1.5, -3.), .true., .false.
      write (10)
      write (10) long
      write (10) cell(3, 0.1d0, 'abc')
    else
      read (10) short, z, flags
      call check(short == -2 .and. z == (1.5, -3.) .and. flags(1) .and. .not. flags(2), 'mixed record')
      read (10, iostat=status) short
      call check(status > 0, 'empty record')
      rewind (10)
      read (10)
      read (10)
      read (10) back(1)
      read (10) one
      call check(one%mark == 3 .and. one%mass == 0.1d0 .and. one%tag == 'abc', 'record after a part of one')
      backspace (10)
      backspace (10)
      read (10) back
      call check(all(back == long), 'long record')
      read (10)
      read (10, iostat=status)
      call check(is_iostat_end(status), 'end of file')
    end if
    close (10)
  end subroutine

  subroutine positioned()
    real(8) :: x
    character(2) :: text
    open (11, file='direct.dat', access='direct', recl=16)
    open (12, file='stream.dat', access='stream')
    if (how == 'write') then
      write (11, rec=3) long(3)
      write (11, rec=1) long(1:2)
      write (12) 'a', long(5), 'bc'
    else
      read (11, rec=3) x
      call check(x == long(3), 'direct access')
      read (12, pos=2) x, text
      call check(x == long(5) .and. text == 'bc', 'stream access')
    end if
  end subroutine
end program
