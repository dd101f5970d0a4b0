/// tinyobjloader in double precision, as a surveyed model may stand millions of units from its origin.
#pragma once

#define TINYOBJLOADER_USE_DOUBLE 1
#include <tiny_obj_loader.h>
