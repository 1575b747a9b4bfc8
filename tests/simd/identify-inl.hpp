inline std::pair<Target, size_t> identify() { return {this_target, lanes}; }
