// The kernel signals the `ingot` program at an exact step, by telling it of its own change to a file.

#include "support.hpp"

#ifdef __linux__

#include <sys/inotify.h>
#include <sys/wait.h>

namespace ingot::import {
namespace {

/// Imports `source` in a process that gets `signal` upon `events` of `watched`. `watched` is its temporary folder too.
void import_until(int signal, const Path& watched, std::uint32_t events, const Path& source, const Path& stem) {
  const Path program = test::build_folder() / "bin/ingot";
  const pid_t child = fork();
  if (child == 0) {
    const int watch = inotify_init();
    inotify_add_watch(watch, watched.c_str(), events);
    fcntl(watch, F_SETFL, O_ASYNC);
    fcntl(watch, F_SETOWN, getpid());
    fcntl(watch, F_SETSIG, signal);
    setenv("TMPDIR", watched.c_str(), 1);
    execl(program.c_str(), "ingot", "import", source.c_str(), "-o", stem.c_str(), nullptr);
    _exit(1);
  }
  int ending = 0;
  REQUIRE(waitpid(child, &ending, 0) == child);
  REQUIRE(WIFSIGNALED(ending));
  REQUIRE(WTERMSIG(ending) == signal);
}

/// A folder with the checkpoint `net`, and the outputs of an older one.
struct Reimport : TemporaryFolder {
  Path source;
  Outputs outputs = succeeded(Outputs::at(*this / "out"));
  std::string old_pair;

  explicit Reimport(const Values& values) : source(write("net", safetensors_vector("gain", {1}))) {
    succeeded(run());
    old_pair = pair();
    write("net", safetensors_vector("gain", values));
  }

  Result<> run() const { return write_outputs(succeeded(make_plan(opened(source))), outputs); }
  [[nodiscard]] std::string pair() const { return read_bytes(outputs.header) + read_bytes(outputs.weights); }
  [[nodiscard]] Values gain() const { return values_of(opened(outputs.weights), "gain"); }
};

TEST_CASE("imports that are killed while they write leave the old outputs, and what they left does not pile up") {
  const Reimport folder({2, 3});
  for (const int signal : {SIGKILL, SIGTERM, SIGKILL}) {
    import_until(signal, folder.path(), IN_MODIFY, folder.source, folder / "out");
    CHECK(folder.pair() == folder.old_pair);
    CHECK(names_in(folder) == "net out.hpp out.hpp.partial out.ingot out.ingot.partial");
  }
  succeeded(folder.run());
  CHECK(names_in(folder) == "net out.hpp out.ingot");
}

TEST_CASE("SIGTERM among the renames waits for the last of them") {
  const Reimport folder({2, 3});
  import_until(SIGTERM, folder.path(), IN_MOVED_FROM, folder.source, folder / "out");
  CHECK(folder.gain() == Values{2, 3});
  CHECK_THAT(read_bytes(folder.outputs.header), ContainsSubstring(R"("gain", {2})"));
  CHECK(names_in(folder) == "net out.hpp out.ingot");
}

TEST_CASE("SIGKILL among the renames leaves no header beside weights that it does not fit") {
  const Reimport folder({2, 3});
  import_until(SIGKILL, folder.outputs.weights, IN_DELETE_SELF, folder.source, folder / "out");
  CHECK(folder.gain() == Values{2, 3});
  CHECK(!exists(folder.outputs.header));
  succeeded(folder.run());
  CHECK(names_in(folder) == "net out.hpp out.ingot");
}

TEST_CASE("retrained weights leave the header alone, so there is one rename") {
  const Reimport folder({2});
  const auto written = last_write_time(folder.outputs.header);
  import_until(SIGKILL, folder.path(), IN_MOVED_FROM, folder.source, folder / "out");
  CHECK(folder.gain() == Values{2});
  CHECK((last_write_time(folder.outputs.header) == written));
}

TEST_CASE("an import is refused while another writes the same outputs") {
  const Reimport folder({2, 3});
  const AtomicFile other(folder.outputs.header);
  CHECK_THAT(refusal(folder.run()), ContainsSubstring("another program is writing"));
  CHECK(folder.pair() == folder.old_pair);
}

TEST_CASE("an import that is killed while it unpacks leaves nothing in the temporary folder") {
  const TemporaryFolder folder;
  const TemporaryFolder temporary;
  const Path source = folder.write("net", packed_archive("zip", false, {{"a/data/0", std::string(1000, 'x')}}));
  import_until(SIGKILL, temporary.path(), IN_MODIFY, source, folder / "out");
  CHECK(names_in(temporary).empty());
}

}  // namespace
}  // namespace ingot::import

#endif
