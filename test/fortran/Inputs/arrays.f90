program arrays
  use checks
  implicit none
  integer :: two, cube(2, 3, 2), i

  ! Keeps the compiler from working out the answers, and from knowing DIM=.
  two = 2 + command_argument_count()
  cube = reshape([(mod(i, two + 3), i = 1, 12)], shape(cube))
  call searches()
  call extremes()
  call reductions()
  call shifts()
  call simultaneous()
  call report()
contains
  subroutine searches()
    integer :: m(0:1, 3)
    character(3) :: names(3)
    m = reshape([5, two, 7, 5, two, 9], [2, 3])
    call check(all(findloc(m, 5) == [1, 1]) .and. all(findloc(m, 5, back=.true.) == [2, 2]), 'findloc')
    call check(all(findloc(m, 4) == 0) .and. all(findloc(m(:, 3:two), 5) == 0), 'findloc of nothing')
    call check(all(findloc(m, 2, mask=m > 2) == 0) .and. all(findloc(m, 2, mask=two > 0) == [2, 1]), 'findloc mask')
    call check(all(findloc(cube, 1, dim=two) == reshape([1, 3, 3, 0], [2, 2])), 'findloc dim')
    call check(findloc(m(1, :), 9.0, 1, kind=8) == 3 .and. findloc(m(0, :) / 2d0, 1, 1) == 3, 'findloc of mixed types')
    call check(findloc(cmplx(m(0, :), [1, 0, 0]), 7, 1) == 2 .and. findloc(m(1, :) > 4, .true., 1) == 2, 'findloc types')
    names = [character(3) :: 'abc', repeat('a', two), 'a']
    call check(findloc(names, 'a', 1) == 3 .and. findloc(names, 'aa   ', 1) == 2, 'findloc of text')
  end subroutine

  subroutine extremes()
    real :: x(2, 3), zero
    character(2) :: names(3)
    call check(all(maxval(cube, two) == maxval(cube, 2)) .and. all(minloc(cube, two) == minloc(cube, 2)), 'extremes')
    call check(all(maxloc(cube, back=two > 0) == [1, 2, 2]) .and. all(minloc(cube, back=two < 0) == [1, 3, 1]), 'back=')
    call check(all(minval(cube, two, cube > 9) == huge(i)) .and. all(maxloc(cube, two, cube > 9) == 0), 'of nothing')
    zero = two - 2
    x = cube(:, :, 1)
    x(1, 1) = zero / zero
    call check(all(minval(x, two) == [0, 1]) .and. all(maxval(x, two, x > 9) == -huge(x)), 'of reals')
    names = [character(2) :: 'b', repeat('a', two), 'ba']
    call check(maxval(names) == 'ba' .and. minval(names) == 'aa' .and. all(minloc(names) == 2), 'of text')
  end subroutine

  subroutine reductions()
    complex(8) :: z(2, 3)
    integer :: one
    one = two - 1
    z = cmplx(cube(:, :, 1), cube(:, :, 2), 8)
    call check(all(sum(cube, two, cube > 1) == sum(cube, 2, cube > 1)) .and. all(sum(z, one) == sum(z, 1)), 'sum')
    call check(all(product(real(cube), 3 * one) == product(cube, 3)) .and. all(product(z, two) == product(z, 2)), 'product')
    call check(all(count(cube > 1, two) == count(cube > 1, 2)), 'count')
    call check(all(all(cube > 0, one) .eqv. all(cube > 0, 1)) .and. all(any(cube > 3, two) .eqv. any(cube > 3, 2)), 'all')
    call check(parity(cube > 1) .and. all(parity(cube > 1, two) .eqv. mod(count(cube > 1, 2), 2) == 1), 'parity')
    call check(iany(cube) == 7 .and. iall(cube, mask=mod(cube, 2) == 1) == 1 .and. iparity(cube(:, :, 1)) == 5, 'bits')
    call check(all(iany(int(cube(:, :, 1), 1), one) == [3, 7, 1]), 'bits along')
    call check(all(abs(norm2(real(cube(:, 2:, 1)), 1) - [5, 1]) < 1e-6), 'norm2')
  end subroutine

  subroutine shifts()
    type box
      integer :: content
    end type
    type(box) :: row(2)
    character(2) :: names(2, 2)
    associate (m => cube(:, :, 1))
      call check(all(cshift(m, [1, -4], two) == reshape([3, 1, 0, 2, 1, 4], [2, 3])), 'cshift')
      call check(all(eoshift(m, -1, [8, 9], two) == reshape([8, 9, 1, 2, 3, 4], [2, 3])), 'eoshift')
    end associate
    row = eoshift([box(1), box(two)], 1, box(7))
    call check(all(row%content == [2, 7]), 'eoshift of a derived type')
    names = 'ab'
    names = eoshift(names, 1, dim=two)
    call check(all(names(:, 1) == 'ab') .and. all(names(:, 2) == ''), 'eoshift of text')
  end subroutine

  subroutine simultaneous()
    integer :: m(20, 20), before(20, 20), order(3), k
    m = reshape([(k * two, k = 1, size(m))], shape(m))
    before = m
    forall (k = 1:20) m(k, :k) = m(21 - k, :k)
    call check(all([(all(m(k, :k) == before(21 - k, :k)), k = 1, 20)]) .and. m(1, 2) == before(1, 2), 'forall')
    order = [two, 3, 1]
    ! The subscripts too are evaluated first, though gfortran 12 overlooks that.
    forall (k = 1:3) order(order(k:k)) = k
    call check(all(order == [3, 1, 2]), 'forall with vector subscripts')
  end subroutine
end program
