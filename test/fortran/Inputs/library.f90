module shapes
  implicit none
  type bag
    integer :: weight = 7
    real, allocatable :: items(:)
    character(:), allocatable :: label
  end type
  type, extends(bag) :: sack
    type(bag) :: pockets(2)
  contains
    procedure :: heavy
  end type
contains
  logical function heavy(self)
    class(sack), intent(in) :: self
    heavy = self%weight > 5
  end function
end module

program library
  use checks
  use shapes
  implicit none
  integer :: two

  ! Keeps the compiler from working out the answers.
  two = command_argument_count()
  call allocatables()
  call pointers()
  call characters()
  call wide_characters()
  call arrays()
  call numbers()
  call surroundings()
  call report()
contains
  subroutine allocatables()
    integer, allocatable :: a(:), b(:), m(:, :)
    type(bag), allocatable :: bags(:)
    type(sack) :: s, t
    class(bag), allocatable :: any_bag
    integer :: status
    allocate (a(-1:two), source=3)
    call check(lbound(a, 1) == -1 .and. sum(a) == 12, 'source=')
    allocate (a(1), stat=status)
    call check(status /= 0 .and. size(a) == 4, 'stat=')
    a = [a(0:1), 5]
    call check(all(a == [3, 3, 5]), 'reallocation')
    call move_alloc(a, b)
    call check(.not. allocated(a) .and. b(3) == 5, 'move_alloc')
    allocate (m(huge(two), huge(two) / two), stat=status)
    call check(status /= 0, 'no memory')

    allocate (bags(two))
    call check(bags(2)%weight == 7 .and. .not. allocated(bags(2)%items), 'default values')
    bags(1)%items = [1., 2.]
    bags(1)%label = 'first'
    s%pockets = bags
    t = s
    s%pockets(1)%items(2) = 9
    deallocate (bags)
    call check(t%pockets(1)%items(2) == 2 .and. t%pockets(1)%label == 'first', 'deep copy')
    any_bag = t
    select type (any_bag)
    type is (sack)
      call check(any_bag%heavy() .and. size(any_bag%pockets(1)%items) == 2, 'dynamic type')
    end select
  end subroutine

  subroutine pointers()
    integer, target :: flat(6)
    integer, pointer :: p(:), square(:, :)
    integer :: i
    flat = [(i, i = 1, 6)]
    square(0:1, 1:3) => flat
    p => flat(::two)
    call check(square(1, 2) == 4 .and. associated(p, flat(::2)) .and. .not. associated(p, flat), 'association')
    call double(p, 3)
    call check(all(flat == [2, 2, 6, 4, 10, 6]), 'copy in and out')
    allocate (p(two))
    p = 1
    call check(sum(p) == 2, 'pointer allocation')
    deallocate (p)
    call check(.not. associated(p), 'pointer deallocation')
  end subroutine

  subroutine characters()
    character(8) :: text
    character(:), allocatable :: grown
    text = repeat(' ', two) // 'abab'
    grown = trim(adjustl(text)) // '.'
    call check(len(grown) == 5 .and. grown == 'abab.' .and. adjustr(text) == '    abab', 'trim and adjust')
    call check(index(text, 'ab') == 3 .and. index(text, 'ab', back=.true.) == 5, 'index')
    call check(scan(text, 'xb') == 4 .and. verify(text, ' a') == 4 .and. text < 'a', 'scan and verify')
  end subroutine

  subroutine wide_characters()
    ! The low byte of this letter is a blank's.
    character(kind=4), parameter :: odd = char(288, 4)
    character(6, 4) :: text
    text = repeat(4_' ', two) // 4_'a' // odd
    call check(len(trim(text)) == 4 .and. repeat(text(3:4), two) == 4_'a' // odd // 4_'a' // odd, 'wide trim')
    call check(adjustl(text) == 4_'a' // odd .and. adjustr(text) == 4_'    a' // odd, 'wide adjust')
    call check(index(text, odd) == 4 .and. scan(text, odd) == 4 .and. verify(text, 4_' a') == 4, 'wide searches')
  end subroutine

  subroutine arrays()
    integer :: v(6), m(2, 3), i
    v = [(i * two, i = 1, 6)]
    m = reshape(v, [2, 3], order=[two, 1])
    call check(m(1, 2) == 4 .and. all(sum(m, 2) == [12, 30]) .and. all(maxloc(m) == [2, 3]), 'reductions')
    call check(all(pack(v, v > 8) == [10, 12]) .and. count(v > 2) == 5, 'pack')
    call check(all(unpack(v, v > 8, 0) == [0, 0, 0, 0, 2, 4]), 'unpack')
    call check(sum(spread(v, 1, two)) == 84 .and. all(cshift(v, two) == [6, 8, 10, 12, 2, 4]), 'spread')
    call check(all(matmul(m, transpose(m)) == reshape([56, 128, 128, 308], [2, 2])), 'matmul')
    call check(dot_product(v, v) == 364 .and. abs(norm2([3., 2. * two]) - 5) < 1e-6, 'products')
    call check(all(transfer(1.0 * two, v) == [1073741824]), 'transfer')
    call check(size([(v(:i), i = 1, two)]) == 3, 'constructor')
  end subroutine

  subroutine numbers()
    complex(8) :: z
    complex :: c
    real(8) :: x, drawn(2), again(2)
    integer, allocatable :: seed(:)
    integer :: n
    x = -3.5d0 * two
    call check(mod(x, 4d0) == -3 .and. modulo(x, 4d0) == 1 .and. nint(x / 2) == -4, 'mod')
    call check(exponent(x) == 3 .and. fraction(x) == -0.875d0 .and. spacing(x) == 2d0**(-50), 'models')
    call check(x**two == 49 .and. two**(two + 1) == 8, 'powers')
    z = cmplx(3, 2 * two, 8)
    c = z
    call check(abs(abs(z) - 5) < 1d-14 .and. abs(sqrt(z) - (2, 1)) < 1d-14 .and. z**two == (-7, 24), 'complex(8)')
    call check(abs(exp(log(c)) / c - 1) < 1e-5 .and. abs(c**c - z**z) < 1e-4 .and. c**two == (-7, 24), 'complex')
    call check(nearest(x, 1d0) == -7 + 2d0**(-50), 'nearest')
    call check(selected_int_kind(5 * two) == 8 .and. selected_real_kind(3 * two) == 4 .and. &
               selected_real_kind(r=19 * two) == 8 .and. selected_real_kind(99 * two) == -1, 'kinds')
    call random_init(.false., .false.)
    call random_number(drawn)
    call random_init(.true., .false.)
    call random_number(again(1))
    call random_init(.true., .false.)
    call random_number(again(2))
    call check(again(1) == again(2) .and. again(1) /= drawn(1), 'random_init')
    call random_seed(size=n)
    allocate (seed(n))
    call random_seed(get=seed)
    call random_number(drawn)
    call random_seed(put=seed)
    call random_number(again)
    call check(all(drawn == again .and. drawn >= 0 .and. drawn < 1) .and. drawn(1) /= drawn(2), 'random')
  end subroutine

  subroutine surroundings()
    character(4) :: text
    character(8) :: date
    integer :: length, status, values(8), year
    integer(8) :: first, second, rate
    call get_command_argument(2, text, length, status)
    call check(text == 'seco' .and. length == 6 .and. status == -1, 'arguments')
    call get_environment_variable('GREETING', text)
    call check(text == 'hi', 'environment')
    call system_clock(first, rate)
    call date_and_time(date, values=values)
    read (date, '(i4)') year
    call system_clock(second)
    call check(rate > 0 .and. second > first .and. year == values(1) .and. year > 2000, 'clocks')
  end subroutine
end program

subroutine double(values, count)
  integer :: count, values(count)
  values = 2 * values
end subroutine
