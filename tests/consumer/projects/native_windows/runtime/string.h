// NVIDIA's headers include this, and use none of it.
#pragma once
