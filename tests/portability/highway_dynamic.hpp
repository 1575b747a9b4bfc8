#pragma once

namespace host {

/// Whether Highway runs the host's code for each target that it is told to choose.
bool dynamic_dispatch_works();

}  // namespace host
