// libyaml reads the heuristics of Linguist, once, when they are installed.
#include <yaml.h>
