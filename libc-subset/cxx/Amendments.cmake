# Where libc++'s headers are changed, and why. Programs grew up with libstdc++, and must compile and print as
# they do there. Stored objects have these changes built in: one that alters a layout or a symbol can never go.

# What cannot work in a rank gets a warning at the user's line.
foreach(header __locale __memory/unique_ptr.h __thread/support/pthread.h __vector/vector.h array deque ios streambuf string)
  include_first(${header} __mpi2gpu/hooks.h)
endforeach()
amend(__locale "  explicit locale(const char*);" "explicit locale(const char *__name) _MPI2GPU_NAMES_LOCALE(__name);")
amend(__locale "  locale(const locale&, const char*, category);"
      "locale(const locale &, const char *__name, category) _MPI2GPU_NAMES_LOCALE(__name);")
amend(__thread/thread.h "_LIBCPP_HIDE_FROM_ABI explicit thread(_Fp" "_MPI2GPU_STARTS_THREAD_IF(true) @")
amend(__thread/jthread.h "_LIBCPP_HIDE_FROM_ABI explicit jthread(_Fun" "_MPI2GPU_STARTS_THREAD_IF(true) @")
set(starts_thread "_MPI2GPU_STARTS_THREAD_IF(__mpi2gpu::__starts_thread<_Tp, _Args...>::value)")
amend(__vector/vector.h "emplace_back(_Args&&... __args);" "emplace_back(_Args &&...__args) ${starts_thread};")
amend(__memory/unique_ptr.h "make_unique(_Args&&... __args)" "@ ${starts_thread}")
amend(__memory/shared_ptr.h "make_shared(_Args&&... __args)" "@ ${starts_thread}")
amend(__thread/support/pthread.h "pthread_create(__t, nullptr, __func, __arg)" "__mpi2gpu::__refuse_thread()")
amend(future "async(launch __policy, _Fp&& __f, _Args&&... __args)"
      "@ _MPI2GPU_STARTS_THREAD_IF(__policy == launch::async)")
amend(future "__does_policy_contain(__policy, launch::async)" "__policy == launch::async")

# Locales hold no standard facets, and the classic one is a null pointer.
include_first(__locale __mpi2gpu/classic_facets.h)
amend(__locale "__l.has_facet(_Facet::id)"
      "__mpi2gpu::__is_classic<_Facet>::value || __mpi2gpu::__facets<_Facet>::__find(__l.use_facet(_Facet::id))")
amend(__locale "static_cast<const _Facet&>(*__l.use_facet(_Facet::id))"
      "__mpi2gpu::__require(__mpi2gpu::__facets<_Facet>::__find(__l.use_facet(_Facet::id)))")
amend(ios "ios_base() : __loc_(nullptr)" "@, __fn_(), __index_(), __event_size_(), __iarray_(), __parray_()")
amend(__locale_dir/messages.h "defined(__unix__)" "0")

# Streams.
amend(ios "ios_base::rdbuf(__sb);" "__mpi2gpu::__note_buffer(this, __sb); @")
amend(streambuf "~basic_streambuf() {" "@ __mpi2gpu::__forget_buffer(this);")
amend(__ostream/basic_ostream.h "return std::__put_character_sequence(__os, __str, _Traits::length(__str));"
      "if (!__str) return __os.setstate(ios_base::badbit), __os; @")

# The order of equal elements.
foreach(header nth_element pop_heap sift_down sort)
  include_first(__algorithm/${header}.h __mpi2gpu/order.h)
endforeach()
set(order "__mpi2gpu::__order<_AlgPolicy, _RandomAccessIterator>")
amend(__algorithm/sort.h "std::__sort_dispatch<" "__mpi2gpu::__sort<")
amend(__algorithm/nth_element.h "std::__nth_element<_AlgPolicy, __comp_ref_type<_Compare> >" "${order}::__select")
amend(__algorithm/pop_heap.h "if (__len > 1) {" "return ${order}::__pop(__first, __len, __comp_ref); @")
amend(__algorithm/sift_down.h "using _Ops =" "return ${order}::__sift(__first, __len, __start, __comp); @")
amend(__algorithm/make_heap.h "__assume_both_children = " "@false && ")

# The order of unordered containers.
include_first(__hash_table __mpi2gpu/buckets.h)
amend(__hash_table "{ __rehash<true>(__n); }"
      "{ __mpi2gpu::__buckets::__resize<true>(*this, __n); } friend struct __mpi2gpu::__buckets;")
amend(__hash_table "__rehash<false>(" "__mpi2gpu::__buckets::__resize<false>(*this, ")
amend(__hash_table "2 * __bc + !std::__is_hash_power2(__bc)" "__mpi2gpu::__buckets::__grown(__bc, max_load_factor())")
amend(__hash_table "for (bool __found = false;"
      "return __mpi2gpu::__buckets::__place_for(*this, __pn, __cp_hash, __cp_val); @")
amend(__functional/hash.h "if (__v == 0.0f)" "if (__v != 0) return std::__hash_memory(&__v, sizeof __v); @")

# Random numbers.
include_first(__random/uniform_int_distribution.h __mpi2gpu/draws.h)
amend(__random/uniform_int_distribution.h "const _UIntType __rp ="
      "if (sizeof(result_type) <= 8) return __p.a() + __mpi2gpu::__draw(__g, uint64_t(__p.b()) - __p.a()); @")
amend(__algorithm/shuffle.h "if (__d > 1) {\n    _Dp __uid;\n    __rs_default"
      "return __mpi2gpu::__random_shuffle(__first, __d, __mpi2gpu::__rand_below); @")
amend(__algorithm/shuffle.h "if (__d > 1) {\n    for" "return __mpi2gpu::__random_shuffle(__first, __d, __rand); @")
amend(__algorithm/shuffle.h "if (__d > 1) {\n    _Dp __uid;\n    for"
      "return __mpi2gpu::__shuffle<_AlgPolicy>(__first, __d, __g), __last; @")
amend(__algorithm/sample.h "for (__n = std::min("
      "return __mpi2gpu::__sample(__first, __unsampled_sz, std::move(__output_iter), __n, __g); @")
amend(__random/default_random_engine.h "typedef minstd_rand " "typedef minstd_rand0 ")
amend(__random/generate_canonical.h "return __sp / __base;"
      "if (__sp / __base >= 1) return 1 - numeric_limits<_RealType>::epsilon() / 2; @")
amend(__random/normal_distribution.h "result_type __fp =" "std::swap(__u, __v); @")
include_first(__random/normal_distribution.h __utility/swap.h)
amend(__random/poisson_distribution.h "__mean_ < 10" "__mean_ < 12")
amend(__random/geometric_distribution.h "negative_binomial_distribution<result_type>(1, __p.p())(__g)"
      "result_type(std::log(1 - std::generate_canonical<double, 53>(__g)) / std::log(1 - __p.p()))")

include_last(complex __mpi2gpu/complex_functions.h)

# Programs from before C++17 have a `size` of their own for arrays. GCC prefers the standard's, where Clang sees a tie.
amend(__iterator/size.h "size(const _Tp (&)[_Sz]) noexcept" "@ _LIBCPP_PREFERRED_OVERLOAD")

# `for (auto &part : path)`
amend(__filesystem/path_iterator.h "typedef path reference" "typedef const path reference")

# The types of clocks.
amend(__chrono/duration.h "typedef duration<long long" "typedef duration<long")
amend(__chrono/system_clock.h "typedef microseconds" "typedef nanoseconds")
amend(__chrono/high_resolution_clock.h "typedef steady_clock" "typedef system_clock")

# The texts of the exceptions that programs meet most.
set(index "__n (which is %zu) >=")
set(size "this->size() (which is %zu)")
amend(__vector/vector.h "this->__throw_out_of_range()"
      "__mpi2gpu::__throw_index(\"vector::_M_range_check: ${index} ${size}\", __n, size())")
amend(array "std::__throw_out_of_range(\"array::at\")"
      "__mpi2gpu::__throw_index(\"array::at: ${index} _Nm (which is %zu)\", __n, _Size)")
amend(deque "std::__throw_out_of_range(\"deque\")"
      "__mpi2gpu::__throw_index(\"deque::_M_range_check: __n (which is %zu)>= ${size}\", __i, size())")
amend(string "this->__throw_out_of_range();\n  return (*this)[__n];"
      "__mpi2gpu::__throw_index(\"basic_string::at: ${index} ${size}\", __n, size());\n  return (*this)[__n];")
amend(string "return basic_string(*this, __pos, __n);"
      "if (__pos > size())
         __mpi2gpu::__throw_index(\"basic_string::substr: __pos (which is %zu) > ${size}\", __pos, size());
       @")
amend(string "_LIBCPP_ASSERT_NON_NULL(__s != nullptr, \"basic_string(const char*) detected nullptr\");"
      "if (!__s) std::__throw_logic_error(\"basic_string: construction from null is not valid\");")
amend(map "map::at:  key not found" "map::at")
amend(unordered_map "unordered_map::at: key not found" "unordered_map::at")

# What libstdc++'s headers bring along. libc++'s own get the plain <stdexcept>, or there would be cycles.
include_last(filesystem iomanip)
include_last(iomanip sstream)
include_last(regex bitset sstream stack)
include_last(string cerrno clocale)
include_last(cmath cstdlib)
include_last(stdexcept string)
amend_all("include <stdexcept>" "include <../libc++/stdexcept>")
amend(complex.h "#  include <complex>" "@\n#  ifndef __STRICT_ANSI__\n#    include <../libc/complex.h>\n#  endif")
