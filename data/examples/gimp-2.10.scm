; Calling Tessera from Script-Fu in GIMP 2.10.  Load this file, or paste it into
; Filters > Script-Fu > Console.

; One word of an options string, whatever characters the value has.
(define (option name value)
  (string-append " " name "='" (unbreakupstr (strbreakup value "'") "'\\''") "'"))

; The percentage of a picture that is within 4 levels of a colour.
(define (coverage path color)
  (let* ((image (car (gimp-file-load RUN-NONINTERACTIVE path path)))
         (layer (car (gimp-image-get-active-layer image)))
         ; They are: layer, device, count, total, percent and area.
         (figures (plug-in-tessera-count RUN-NONINTERACTIVE image layer
                    (string-append "target=none tolerance=4" (option "color" color)))))
    (gimp-image-delete image)
    (list-ref figures 4)))

; Line art of each picture in a folder.  Returns how many were done.
(define (trace-folder input output)
  (car (plug-in-tessera-batch RUN-NONINTERACTIVE
         (string-append "filter=sobel options='output=line-art smooth=1.5'"
                        (option "input" input) (option "output" output)))))
