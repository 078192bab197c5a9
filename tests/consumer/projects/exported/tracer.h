#pragma once

unsigned tracer_version(void);
