#pragma once

/// Runs a small model of each family, and returns an exit status. `folder` holds their weights and outputs.
///   record     writes that folder
///   compare    compares the outputs of each available target with it
///   threads    also runs each model on 16 threads that share a pool
///   long       also pushes inputs that are long enough for every block size
extern "C" int check_models(const char* mode, const char* folder);
