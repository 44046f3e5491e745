#include "show.h"

#include <algorithm>
#include <complex>
#include <iomanip>
#include <numeric>
#include <queue>
#include <random>
#include <unordered_map>
#include <unordered_set>
#include <valarray>
#include <vector>

using namespace std;

// Elements that differ only in their last three digits are equal.
static bool before(int a, int b) { return a / 1000 < b / 1000; }

template <class Range> static unsigned long digestOf(const Range &range) {
  Digest digest;
  for (auto &element : range)
    digest.add(hash<decay_t<decltype(element)>>()(element));
  return digest.value;
}

static void ties(const vector<int> &input) {
  auto after = [&](auto change) {
    vector<int> copy = input;
    change(copy.begin(), copy.begin() + copy.size() / 3, copy.end());
    return digestOf(copy) % 1000003;
  };
  SHOW(input.size() << ' ' << after([](auto first, auto, auto last) { sort(first, last, before); })
       << ' ' << after([](auto... places) { nth_element(places..., before); })
       << ' ' << after([](auto... places) { partial_sort(places..., before); })
       << ' ' << after([](auto first, auto, auto last) { make_heap(first, last, before); })
       << ' ' << after([](auto first, auto, auto last) {
            priority_queue<int, vector<int>, bool (*)(int, int)> queue(before);
            for_each(first, last, [&](int each) { queue.push(each); });
            for (; first != last; queue.pop())
              *first++ = queue.top();
          }));
}

// McIlroy's adversary, which drives quicksort to its fallback.
static vector<int> worstCase(int size) {
  vector<int> values(size, size), places(size);
  iota(places.begin(), places.end(), 0);
  int frozen = 0, candidate = 0;
  sort(places.begin(), places.end(), [&](int a, int b) {
    if (values[a] == size && values[b] == size)
      values[a == candidate ? a : b] = frozen++;
    candidate = values[a] == size ? a : values[b] == size ? b : candidate;
    return values[a] < values[b];
  });
  for (int index = 0; index < size; ++index)
    values[index] = min(values[index], size / 2) * 1000 + index;
  return values;
}

static void tables(mt19937 &engine) {
  unordered_set<int> numbers;
  unordered_set<string> words(20);
  unordered_set<double> reals{0.5, -3, 1e9, 7};
  unordered_multimap<int, int> repeats;
  for (int step = 1; step <= 150; ++step) {
    numbers.insert(engine() % 1000);
    numbers.erase(engine() % 1000);
    words.insert(string(step % 11, 'w') + to_string(engine() % 99));
    repeats.emplace(engine() % 60, step);
    if (step == 70)
      numbers.reserve(100), repeats.rehash(300);
    if (step % 25 == 0) {
      Digest pairs;
      for (auto &each : repeats)
        pairs.add(each.second);
      SHOW(numbers.bucket_count() << ' ' << digestOf(numbers) << ' ' << digestOf(unordered_set<string>(words)) << ' ' << pairs.value);
    }
  }
  SHOW(digestOf(reals));
}

template <class Engine> static void draws(Engine engine) {
  auto some = [&](auto distribution) {
    ostringstream line;
    for (int count = 0; count < 3; ++count)
      line << setprecision(sizeof distribution(engine) == 4 ? 5 : 12) << +distribution(engine) << ' ';
    return line.str();
  };
  for (long most : {0L, 5L, 3000000000L, 4294967295L, 1L << 45, numeric_limits<long>::max()})
    SHOW(some(uniform_int_distribution<long>(0, most)));
  SHOW(some(uniform_int_distribution<int>(-2000000000, 2000000000)));
  SHOW(some(uniform_real_distribution<>(-1, 3)));
  SHOW(some(uniform_real_distribution<float>()));
  SHOW(some(normal_distribution<>(1, 2)));
  SHOW(some(lognormal_distribution<>()));
  SHOW(some(exponential_distribution<>(2)));
  SHOW(some(weibull_distribution<>(2, 3)));
  SHOW(some(cauchy_distribution<>()));
  SHOW(some(extreme_value_distribution<>()));
  SHOW(some(bernoulli_distribution(0.4)));
  SHOW(some(geometric_distribution<>(0.1)));
  SHOW(some(poisson_distribution<>(11)));
  SHOW(some(discrete_distribution<>{1, 2, 3, 4}));
  for (int size : {0, 1, 2, 9, 30}) {
    vector<int> cards(size), hand;
    iota(cards.begin(), cards.end(), 0);
    shuffle(cards.begin(), cards.end(), engine);
    random_shuffle(cards.begin(), cards.end());
    if (size)
      sample(cards.begin(), cards.end(), back_inserter(hand), 5, engine);
    SHOW(digestOf(cards) << ' ' << digestOf(hand) << ' ' << engine());
  }
}

int main() {
  mt19937 engine(1);
  for (int size : {0, 1, 2, 5, 16, 17, 40, 300}) {
    vector<int> input;
    for (int index = 0; index < size; ++index)
      input.push_back(engine() % (size / 4 + 1) * 1000 + index);
    ties(input);
  }
  ties(worstCase(200));
  tables(engine);
  draws(engine);
  draws(mt19937_64(2));
  draws(default_random_engine(3));

  complex<double> i(0, 1), z(1.5, -2);
  SHOW(sqrt(-1.0 + 0.0 * i) << pow(i, 2) << pow(z, -3) << pow(z, 0.5) << pow(2.0, z) << pow(z, z) << exp(z) << log(z) << tanh(z) << acos(z) << z / i << sqrt(complex<float>(-4)));

  valarray<int> grid(24);
  iota(begin(grid), end(grid), 0);
  SHOW(digestOf(valarray<int>(grid[gslice(1, {2, 3}, {12, 2})])));
}
