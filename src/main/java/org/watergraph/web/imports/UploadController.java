package org.watergraph.web.imports;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestPart;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.multipart.MultipartFile;
import org.watergraph.service.AuthenticatedUser;
import org.watergraph.service.upload.ImportOptionsRequest;
import org.watergraph.service.upload.UploadConfirmation;
import org.watergraph.service.upload.UploadService;
import org.watergraph.service.upload.UploadService.UploadedFile;
import org.watergraph.service.upload.UploadStatus;

@RestController
@RequestMapping("/api/import")
@Tag(name = "Importing")
class UploadController {
  private final UploadService uploads;

  UploadController(UploadService uploads) {
    this.uploads = uploads;
  }

  @PostMapping(consumes = MediaType.MULTIPART_FORM_DATA_VALUE)
  @ResponseStatus(HttpStatus.ACCEPTED)
  @Operation(summary = "Takes files and starts to check them; nothing is changed yet")
  UploadStatus createUpload(@RequestPart List<MultipartFile> files) throws IOException {
    return uploads.createUpload(
        files.stream()
            .map(
                part ->
                    new UploadedFile(String.valueOf(part.getOriginalFilename()), part::transferTo))
            .toList());
  }

  @GetMapping("/{id}")
  @Operation(summary = "An upload's progress, and then its report")
  UploadStatus getStatus(@PathVariable String id) {
    return uploads.getStatus(id);
  }

  @PostMapping("/{id}/check")
  @ResponseStatus(HttpStatus.ACCEPTED)
  @Operation(summary = "Checks the same files again, with options")
  UploadStatus checkUpload(@PathVariable String id, @RequestBody ImportOptionsRequest options) {
    return uploads.checkUpload(id, options);
  }

  @PostMapping("/{id}/confirm")
  @ResponseStatus(HttpStatus.ACCEPTED)
  @Operation(summary = "Loads the checked files, as a replace, a merge or a refresh")
  UploadStatus confirmUpload(
      @PathVariable String id,
      @RequestBody UploadConfirmation confirmation,
      AuthenticatedUser user) {
    return uploads.confirmUpload(id, confirmation, user);
  }

  @GetMapping("/{id}/skipped")
  @Operation(summary = "The rows that are skipped for their errors, as CSV")
  ResponseEntity<String> getSkippedRows(@PathVariable String id) throws IOException {

    return ResponseEntity.ok()
        .header(HttpHeaders.CONTENT_TYPE, "text/csv;charset=UTF-8")
        .header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=skipped.csv")
        .body(uploads.formatSkippedRows(id));
  }

  @DeleteMapping("/{id}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(summary = "Discards an upload")
  void discardUpload(@PathVariable String id) {
    uploads.discardUpload(id);
  }
}
