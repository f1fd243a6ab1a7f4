#include "audio/formats.h"

#include <string.h>

#include "base/error.h"

enum { LOWEST_RATE = 4000, HIGHEST_RATE = 384000, CHANNEL_LIMIT = 8 };

static bool fail_cut(void) {
  return moth_fail("the file is cut short");
}

static bool fail_damaged(void) {
  return moth_fail("the file is damaged");
}

static uint64_t read_little(const uint8_t *at, int size) {
  uint64_t value = 0;
  while (size--) value = value << 8 | at[size];
  return value;
}

static uint64_t read_big(const uint8_t *at, int size) {
  uint64_t value = 0;
  for (int i = 0; i < size; i++) value = value << 8 | at[i];
  return value;
}

static void write_little32(uint8_t *at, size_t value) {
  for (int i = 0; i < 4; i++) at[i] = (uint8_t)(value >> 8 * i);
}

static bool has_tag(const MothBytes *file, size_t at, const char *tag) {
  return at + strlen(tag) <= file->size && memcmp(file->data + at, tag, strlen(tag)) == 0;
}

static bool check_layout(uint64_t rate, uint64_t channels) {
  if (rate < LOWEST_RATE || rate > HIGHEST_RATE)
    return moth_fail("its sample rate is %u Hz; it must be from %d to %d", (unsigned)rate, LOWEST_RATE, HIGHEST_RATE);
  if (channels < 1 || channels > CHANNEL_LIMIT)
    return moth_fail("it has %u channels; it must have from 1 to %d", (unsigned)channels, CHANNEL_LIMIT);
  return true;
}

/* `description` is the body of the "fmt " chunk. */
static bool check_wav_samples(const uint8_t *description, size_t size, double *duration) {
  uint64_t channels = read_little(description + 2, 2), rate = read_little(description + 4, 4);
  uint64_t block_size = read_little(description + 12, 2), bits = read_little(description + 14, 2);
  if (!check_layout(rate, channels)) return false;
  if (bits == 0 || (bits >= 8 && block_size * 8 != bits * channels)) return fail_damaged();
  *duration = (double)size * 8 / (double)(bits * channels * rate);
  return true;
}

static bool inspect_wav(MothBytes *file, double *duration) {
  enum { FIRST_CHUNK = 12, CHUNK_HEADER = 8 };
  size_t kept = FIRST_CHUNK;
  for (size_t at = FIRST_CHUNK; at + CHUNK_HEADER <= file->size;) {
    size_t size = read_little(file->data + at + 4, 4), rest = file->size - at - CHUNK_HEADER;
    bool is_samples = has_tag(file, at, "data"), has_description = kept > FIRST_CHUNK;
    /* A program that writes to a pipe cannot go back to fill in the size, and leaves a huge one. */
    if (is_samples && size >= 0x7FFF0000) size = rest;
    if (size > rest) break;
    if (is_samples) {
      if (!has_description) return fail_damaged();
      if (!check_wav_samples(file->data + FIRST_CHUNK + CHUNK_HEADER, size, duration)) return false;
      memmove(file->data + kept, file->data + at, CHUNK_HEADER + size);
      file->size = kept + CHUNK_HEADER + size;
      write_little32(file->data + kept + 4, size);
      write_little32(file->data + 4, file->size - CHUNK_HEADER);
      return true;
    }
    if (!has_description && has_tag(file, at, "fmt ")) {
      if (size < 16 || size % 2) return fail_damaged();
      memmove(file->data + kept, file->data + at, CHUNK_HEADER + size);
      kept += CHUNK_HEADER + size;
    }
    at += CHUNK_HEADER + size + size % 2;
  }
  return fail_cut();
}

/* Walks the pages to the one that ends the stream, and leaves out whatever follows it. */
static bool inspect_ogg(MothBytes *file) {
  enum { PAGE_HEADER = 27, FIRST_PACKET = 28, IS_LAST_PAGE = 4, FEWEST_FRAMES_IN_A_PACKET = 32, SPARE_PACKETS = 64 };
  if (file->size < FIRST_PACKET + 16) return fail_cut();
  const uint8_t *first = file->data + FIRST_PACKET;
  if (has_tag(file, FIRST_PACKET, "\1vorbis")) {
    if (!check_layout(read_little(first + 12, 4), first[11])) return false;
  } else if (!has_tag(file, FIRST_PACKET, "OpusHead")) {
    return moth_fail("this Ogg file holds neither Vorbis nor Opus audio");
  }
  uint64_t packets = 0;
  for (size_t at = 0; at + PAGE_HEADER <= file->size;) {
    if (!has_tag(file, at, "OggS")) return fail_damaged();
    const uint8_t *page = file->data + at;
    int segments = page[PAGE_HEADER - 1];
    at += PAGE_HEADER + (size_t)segments;
    if (at > file->size) break;
    for (int i = 0; i < segments; i++) {
      at += page[PAGE_HEADER + i];
      packets += page[PAGE_HEADER + i] < 255;
    }
    if (at <= file->size && page[5] & IS_LAST_PAGE) {
      file->size = at;
      return packets <= read_little(page + 6, 8) / FEWEST_FRAMES_IN_A_PACKET + SPARE_PACKETS || fail_damaged();
    }
  }
  return fail_cut();
}

enum { FLAC_HEADER_LIMIT = 16 };

/* How many frames of audio the block at `header` holds, or 0 if no block begins there. `number` is the block's
 * index, or that of its first frame when blocks vary in size. */
static uint64_t read_flac_block(const uint8_t header[FLAC_HEADER_LIMIT], uint64_t *number) {
  int size_code = header[2] >> 4, rate_code = header[2] & 15, ones = 0, at = 5;
  while (ones < 7 && header[4] & 0x80 >> ones) ones++;
  *number = header[4] & 0x7F >> ones;
  for (; at < 4 + ones; at++) *number = *number << 6 | (header[at] & 0x3F);
  static const uint16_t sizes[] = {0, 192, 576, 1152, 2304, 4608, 0, 0, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
  uint64_t frames = sizes[size_code];
  if (size_code == 6 || size_code == 7) {
    frames = read_big(header + at, size_code - 5) + 1;
    at += size_code - 5;
  }
  if (rate_code >= 12 && rate_code <= 14) at += rate_code == 12 ? 1 : 2;
  uint8_t checksum = 0;
  for (int i = 0; i <= at; i++) {
    checksum ^= header[i];
    for (int bit = 0; bit < 8; bit++) checksum = (uint8_t)(checksum << 1 ^ (checksum & 0x80 ? 7 : 0));
  }
  return checksum == 0 ? frames : 0;
}

/* A block ends with its own checksum, and only a tag may follow the last one. */
static bool is_whole_last_flac_block(const MothBytes *file, size_t at) {
  for (uint16_t checksum = 0; at < file->size;) {
    checksum ^= (uint16_t)(file->data[at++] << 8);
    for (int bit = 0; bit < 8; bit++) checksum = (uint16_t)(checksum << 1 ^ (checksum & 0x8000 ? 0x8005 : 0));
    if (checksum == 0 && (at == file->size || has_tag(file, at, "TAG") || has_tag(file, at, "APETAGEX"))) return true;
  }
  return false;
}

/* The last block must be whole, and the blocks must not add up to far more than the file declares. */
static bool inspect_flac(const MothBytes *file) {
  enum { FIRST_METADATA_END = 42, SPARE_FRAMES = 1 << 20 };
  if (file->size < FIRST_METADATA_END) return fail_cut();
  uint64_t block_frames = read_big(file->data + 10, 2), layout = read_big(file->data + 18, 8);
  uint64_t declared = layout & ((UINT64_C(1) << 36) - 1), found = 0;
  if (!check_layout(layout >> 44, (layout >> 41 & 7) + 1)) return false;
  if (declared == 0) return moth_fail("the FLAC file does not state its length");
  size_t last_block = file->size;
  for (size_t at = FIRST_METADATA_END; at + 1 < file->size; at++) {
    if (file->data[at] != 0xFF || (file->data[at + 1] & 0xFE) != 0xF8) continue;
    uint8_t header[FLAC_HEADER_LIMIT] = {0};
    memcpy(header, file->data + at, file->size - at < sizeof header ? file->size - at : sizeof header);
    uint64_t number, frames = read_flac_block(header, &number);
    found += frames;
    if (frames > 0 && (header[1] & 1 ? number : number * block_frames) + frames == declared) last_block = at;
  }
  if (!is_whole_last_flac_block(file, last_block)) return fail_cut();
  return found <= 2 * declared + SPARE_FRAMES || fail_damaged();
}

/* An MP3 has no end mark, but most encoders put its size in the first frame. */
static bool inspect_mp3(const MothBytes *file) {
  enum { ID3_HEADER = 10, FURTHEST_SUMMARY = 38, HAS_FRAME_COUNT = 1, HAS_SIZE = 2 };
  size_t start = 0;
  if (has_tag(file, 0, "ID3") && file->size >= ID3_HEADER) {
    for (int i = 6; i < ID3_HEADER; i++) start = start << 7 | (file->data[i] & 0x7F);
    start += ID3_HEADER;
  }
  if (start + FURTHEST_SUMMARY + 16 > file->size) return fail_cut();
  for (size_t at = start; at <= start + FURTHEST_SUMMARY; at++) {
    if (!has_tag(file, at, "Xing") && !has_tag(file, at, "Info")) continue;
    int flags = file->data[at + 7];
    uint64_t declared = flags & HAS_SIZE ? read_big(file->data + at + (flags & HAS_FRAME_COUNT ? 12 : 8), 4) : 0;
    return declared <= file->size || fail_cut();
  }
  return true;
}

bool moth_audio_inspect(MothBytes *file, MothAudioFacts *out) {
  if (file->size == 0) return moth_fail("the file is empty");
  if (has_tag(file, 0, "RIFF") && has_tag(file, 8, "WAVE")) {
    out->format = MOTH_AUDIO_WAV;
    return inspect_wav(file, &out->wav_duration);
  }
  if (has_tag(file, 0, "OggS")) {
    out->format = MOTH_AUDIO_OGG;
    return inspect_ogg(file);
  }
  if (has_tag(file, 0, "fLaC")) {
    out->format = MOTH_AUDIO_FLAC;
    return inspect_flac(file);
  }
  if (has_tag(file, 0, "ID3") || (file->size >= 2 && file->data[0] == 0xFF && (file->data[1] & 0xE6) == 0xE2)) {
    out->format = MOTH_AUDIO_MP3;
    return inspect_mp3(file);
  }
  return moth_fail("not a WAV, Ogg, MP3 or FLAC file");
}
