#include "show.h"

#include <chrono>
#include <condition_variable>
#include <filesystem>
#include <fstream>
#include <functional>
#include <future>
#include <latch>
#include <memory_resource>
#include <mutex>
#include <random>
#include <set>
#include <shared_mutex>
#include <thread>
#include <vector>

using namespace std;
using namespace std::chrono;
namespace fs = std::filesystem;

static void paths() {
  for (fs::path path : {"", "/", ".", "..", "a", "a/", "/a", "a//b.tar.gz", "/a/./b/../.c", "../a/../../b/.", "/../x", "a/.."}) {
    string forward, backward;
    for (auto &element : path)
      forward += element.string() + '|';
    for (auto at = path.end(); at != path.begin();)
      backward += (*--at).string() + '|';
    SHOW(path << forward << backward << path.root_path() << path.relative_path() << path.parent_path() << path.stem() << path.extension()
         << path.lexically_normal() << path.lexically_relative("a/c") << path.lexically_relative("/") << (path < "a/b") << (path == "a//") << fs::path(path).replace_extension("o"));
  }
}

static void fileStreams() {
  ofstream("top/data") << "first line\n" << 12 << ' ' << 2.5 << '\n' << string(5000, 'x');
  ofstream("top/data", ios::app) << "\nlast";
  fstream both("top/data", ios::in | ios::out | ios::ate);
  SHOW(both.tellg());
  string line;
  int whole;
  double real;
  getline(both.seekg(0), line) >> whole >> real;
  SHOW(line << whole << real << ' ' << both.tellg());
  both.seekp(6).write("LINE", 4).seekp(-4, ios::end);
  SHOW(bool(both >> line) << both.eof() << line);
  both.close();
  getline(ifstream("top/data"), line);
  SHOW(line << ifstream("missing").is_open() << ofstream("missing/file").fail());
}

static void files() {
  SHOW(fs::create_directories("top/a/b/") << fs::create_directory("top") << fs::is_empty("top/a/b"));
  fileStreams();
  fs::copy_file("top/data", "top/a/copy");
  fs::create_symlink("../data", "top/a/link");
  fs::create_hard_link("top/data", "top/hard");
  fs::copy("top/a", "top/c", fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  fs::rename("top/c/copy", "top/c/short");
  fs::resize_file("top/c/short", 3);
  fs::permissions("top/c/short", fs::perms::owner_read);
  fs::last_write_time("top/data", fs::last_write_time("top/data") - 1h);
  set<string> found;
  for (fs::recursive_directory_iterator at("top"), end; at != end; ++at)
    found.insert(at->path().string() + ' ' + to_string(at.depth()) + (at->is_symlink() ? " link " : " ") + (at->is_regular_file() ? to_string(at->file_size()) : ""));
  for (auto &entry : found)
    SHOW(entry);
  SHOW(fs::read_symlink("top/c/link") << fs::relative("top/a/link") << fs::proximate("top/a/../none/.", "top/c") << fs::equivalent("top/hard", "top/a/link")
       << fs::hard_link_count("top/data") << int(fs::status("top/c/short").permissions()) << (fs::last_write_time("top/data") < fs::last_write_time("top/c"))
       << (fs::absolute("top") == fs::current_path() / "top") << fs::temp_directory_path().is_absolute() << (fs::space(".").capacity > 0));
  THROWN(fs::file_size("none"));
  THROWN(fs::copy_file("top/data", "top/a/copy"));
  THROWN(fs::create_directories("top/data/below"));
  THROWN(fs::remove("top"));
  THROWN(fs::directory_iterator("none"));
  THROWN(fs::canonical("none"));
  error_code code;
  SHOW(fs::exists("none", code) << code.value() << int(fs::status("none", code).type() == fs::file_type::not_found) << code.value());
  SHOW(fs::remove("none") << fs::remove_all("top") << fs::exists("top"));
}

static void oneThread() {
  mutex plain;
  recursive_timed_mutex nested;
  shared_timed_mutex shared;
  condition_variable signal;
  auto start = steady_clock::now();
  this_thread::sleep_for(1ms);
  unique_lock held(plain);
  SHOW(plain.try_lock() << signal.wait_for(held, 1ms, [] { return false; }) << (steady_clock::now() - start >= 2ms));
  scoped_lock outer(nested);
  shared_lock reading(shared);
  SHOW(nested.try_lock_for(1ms) << shared.try_lock() << shared.try_lock_shared());
  system_clock::time_point now = high_resolution_clock::now();
  SHOW(system_clock::period::den << (abs(system_clock::to_time_t(now) - time(nullptr)) < 600) << max(1L, seconds(2).count()));

  once_flag once;
  for (int attempt = 0; attempt < 3; ++attempt)
    call_once(once, [&] { SHOW("once " << attempt); });
  latch arrivals(2);
  arrivals.count_down();
  arrivals.arrive_and_wait();

  promise<void> promised;
  future<void> done = promised.get_future();
  promised.set_value();
  THROWN(promised.set_value());
  THROWN(done.get());
  future<int> broken = promise<int>().get_future();
  THROWN(broken.get());
  SHOW(async(bind(minus<>(), placeholders::_2, placeholders::_1), 1, 8).get());
  THROWN(thread().join());
}

struct Counting : pmr::memory_resource {
  long bytes = 0;
  void *do_allocate(size_t size, size_t alignment) override {
    bytes += size;
    return pmr::new_delete_resource()->allocate(size, alignment);
  }
  void do_deallocate(void *block, size_t size, size_t alignment) override {
    bytes -= size;
    pmr::new_delete_resource()->deallocate(block, size, alignment);
  }
  bool do_is_equal(const memory_resource &) const noexcept override { return false; }
};

static void memory() {
  Counting upstream;
  {
    char room[64];
    pmr::monotonic_buffer_resource arena(room, sizeof room, &upstream);
    SHOW(uintptr_t(arena.allocate(8, 16)) % 16 << upstream.bytes);
    pmr::unsynchronized_pool_resource pool(&upstream);
    for (pmr::memory_resource *source : initializer_list<pmr::memory_resource *>{&arena, &pool}) {
      pmr::vector<int> grown(source);
      for (int value = 0; value < 600; ++value)
        grown.push_back(value);
      SHOW(grown[599] << uintptr_t(source->allocate(3, 256)) % 256 << (upstream.bytes > 0));
    }
  }
  auto owner = make_shared<int>(4);
  weak_ptr<int> watcher = owner;
  SHOW(upstream.bytes << *watcher.lock() << (owner.reset(), bool(watcher.lock())));

  random_device device;
  SHOW((set{device(), device(), device(), device()}.size() > 1));
}

int main() {
  paths();
  files();
  oneThread();
  memory();
}
