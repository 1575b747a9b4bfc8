#include <filesystem>
#include <iterator>

#include <catch2/catch_test_macros.hpp>

#include <ingot/core/atomic_file.hpp>
#include <ingot/core/mapped_file.hpp>

#include "support/data.hpp"

namespace ingot::test {

TEST_CASE("an atomic file replaces the old one only when committed, and leaves nothing else behind") {
  const TemporaryFolder folder;
  const Path path = folder.write("out", "old");
  AtomicFile(path).write("abandoned");
  CHECK(read_bytes(path) == "old");
  AtomicFile file(path);
  file.write("new");
  CHECK(read_bytes(path) == "old");
  REQUIRE(file.commit());
  CHECK(as_text(MappedFile::open(path)->bytes()) == "new");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("an atomic file takes over from a killed writer, but not from a live one") {
  const TemporaryFolder folder;
  folder.write("out.partial", "what a killed writer left");
  AtomicFile first(folder / "out");
  first.write("first");
  CHECK(AtomicFile(folder / "out").commit().error().message.find("another program is writing") != std::string::npos);
  REQUIRE(first.commit());
  CHECK(read_bytes(folder / "out") == "first");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

#ifndef _WIN32
TEST_CASE("an atomic file does not replace a pipe or a device") {
  const TemporaryFolder folder;
  REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
  CHECK(!AtomicFile(folder / "pipe").commit());
  CHECK(is_fifo(folder / "pipe"));
}
#endif

TEST_CASE("a file that cannot be read or written is named, with the cause") {
  const TemporaryFolder folder;
  const Path path = folder / "absent" / "file";
  CHECK(AtomicFile(path).commit().error().message ==
        to_string(path) + ": cannot be written: No such file or directory");
  CHECK(MappedFile::open(path).error().message == to_string(path) + ": cannot be read: No such file or directory");
  CHECK(MappedFile::open(folder.path()).error().message.ends_with("Is a directory"));
  CHECK(MappedFile::open(folder.write("empty", ""))->bytes().empty());
}

}  // namespace ingot::test
