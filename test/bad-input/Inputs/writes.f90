! writes MODE [FILE]: as writes.c.
program writes
  character(200) :: mode, path, message
  integer :: status
  call get_command_argument(1, mode)
  call get_command_argument(2, path)
  select case (mode)
  case ('checked')
    open (-9 - command_argument_count(), file=path, form='unformatted', iostat=status)
    if (status /= 0) write (0, '(a)') 'no such unit'
    open (10, file=path, status='old', action='write')
    write (10, *, iostat=status, iomsg=message) 'text'
    if (status == 0) flush (10, iostat=status, iomsg=message)
    if (status /= 0) write (0, '(2a)') 'flush: ', trim(message)
    close (10, iostat=status)
    open (11, file=path, status='old', action='write')
    write (11, *) 'text'
    close (11, iostat=status, iomsg=message)
    if (status /= 0) write (0, '(2a)') 'close: ', trim(message)
  case ('unchecked')
    open (10, file=path, status='old', action='write')
    write (10, *) 'text'
  case ('print')
    do
      print '(a200)', 'text'
    end do
  end select
end program
