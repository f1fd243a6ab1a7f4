#include "formats/document.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"

bool moth_document_parse(MothDocument *document, const char *source, size_t size) {
  if (size > MOTH_DOCUMENT_SIZE_LIMIT)
    return moth_fail("the file is larger than the limit of %d MB", MOTH_DOCUMENT_SIZE_LIMIT >> 20);
  size_t mark = strncmp(source, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
  size_t first = mark + strspn(source + mark, " \t\r\n");
  if (first == size) return moth_fail("the file is empty");
  if (source[first] == '<') return moth_document_parse_xml(document, source + first, size - first);
  if (source[first] == '{' || source[first] == '[')
    return moth_document_parse_json(document, source + mark, size - mark);
  if (strncmp(source, "\xFF\xFE", 2) == 0 || strncmp(source, "\xFE\xFF", 2) == 0) {
    if (size >= 4 && (source[2] == '<' || source[3] == '<')) return moth_document_parse_xml(document, source, size);
    return moth_fail("the file is UTF-16; save it as UTF-8");
  }
  return moth_document_parse_lua(document, source + mark, size - mark);
}

void moth_document_clear(MothDocument *document) {
  moth_free(document->tokens);
  moth_free(document->text);
  *document = (MothDocument){0};
}

bool moth_document_add(MothDocument *document, MothTokenKind kind) {
  if (kind == MOTH_TOKEN_CLOSE) document->depth--;
  if (kind == MOTH_TOKEN_OPEN && ++document->depth > MOTH_DOCUMENT_DEPTH_LIMIT)
    return moth_fail("the nesting is deeper than the limit of %d", MOTH_DOCUMENT_DEPTH_LIMIT);
  if (kind == MOTH_TOKEN_OPEN && ++document->table_count > MOTH_DOCUMENT_TABLE_LIMIT)
    return moth_fail("there are more elements than the limit of %d", MOTH_DOCUMENT_TABLE_LIMIT);
  if (document->count == MOTH_DOCUMENT_TOKEN_LIMIT)
    return moth_fail("there are more values than the limit of %d", MOTH_DOCUMENT_TOKEN_LIMIT);
  if (!MOTH_RESERVE(document->tokens, document->capacity, document->count + 1)) return false;
  document->tokens[document->count++] = (MothToken){.kind = kind, .start = document->text_size};
  return true;
}

bool moth_document_add_number(MothDocument *document, double number) {
  if (!moth_document_add(document, MOTH_TOKEN_NUMBER)) return false;
  document->tokens[document->count - 1].number = number;
  return true;
}

bool moth_document_add_text(MothDocument *document, MothTokenKind kind, const char *text, size_t size) {
  return moth_document_add(document, kind) && moth_document_extend_text(document, text, size);
}

bool moth_document_extend_text(MothDocument *document, const char *text, size_t size) {
  if (!MOTH_RESERVE(document->text, document->text_capacity, document->text_size + size + 1)) return false;
  memcpy(document->text + document->text_size, text, size);
  document->text_size += size;
  document->tokens[document->count - 1].size += (uint32_t)size;
  return true;
}
