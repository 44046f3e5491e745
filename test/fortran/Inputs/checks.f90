! The test programs check themselves, so another compiler can vouch for them.
module checks
  implicit none
  integer :: passed = 0
contains
  subroutine check(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (holds) then
      passed = passed + 1
    else
      print '(2a)', 'wrong: ', what
    end if
  end subroutine

  subroutine report()
    print '(a,i0)', 'passed ', passed
  end subroutine
end module
