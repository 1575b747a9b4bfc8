#pragma once

#include <cstdio>
#include <fstream>

#include <sndfile.hh>

#include <ingot/core/path.hpp>

namespace example {

/// An MP3 or Ogg file as libsndfile's input. Given only the path, it can stop before the end without saying so.
class CompressedAudio {
 public:
  explicit CompressedAudio(const ingot::Path& path) {
    file_.open(path, std::ios::in | std::ios::binary);
    size_ = file_.pubseekoff(0, std::ios::end);
    file_.pubseekpos(0);
  }
  CompressedAudio(const CompressedAudio&) = delete;
  CompressedAudio& operator=(const CompressedAudio&) = delete;

  /// This object must outlive the result.
  SndfileHandle open() {
    SF_VIRTUAL_IO calls{.get_filelen = [](void* self) { return of(self).size_; },
                        .seek = [](sf_count_t offset, int origin, void* self) { return of(self).seek(offset, origin); },
                        .read = [](void* to, sf_count_t count, void* self) -> sf_count_t {
                          return of(self).file_.sgetn(static_cast<char*>(to), count);
                        },
                        .write = nullptr,
                        .tell = [](void* self) { return of(self).seek(0, SEEK_CUR); }};
    return {calls, this};
  }

  sf_count_t unread_bytes() { return size_ - seek(0, SEEK_CUR); }

 private:
  static CompressedAudio& of(void* self) { return *static_cast<CompressedAudio*>(self); }

  sf_count_t seek(sf_count_t offset, int origin) {
    if (origin != SEEK_END) return file_.pubseekoff(offset, origin == SEEK_SET ? std::ios::beg : std::ios::cur);
    // An MP3 that does not state its length gets one from its size and first bit rate, and is cut off there.
    // At a size of 0, libsndfile counts the frames instead.
    file_.pubseekoff(offset, std::ios::end);
    return 0;
  }

  std::filebuf file_;
  sf_count_t size_ = 0;
};

}  // namespace example
