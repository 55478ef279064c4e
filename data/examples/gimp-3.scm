; Calling Tessera from Script-Fu in GIMP 3.  Load this file, or paste it into
; Filters > Development > Script-Fu > Script-Fu Console.

; The percentage of a picture that is within 4 levels of a colour.
(define (coverage path color)
  (let* ((image (car (gimp-file-load RUN-NONINTERACTIVE path)))
         (layers (car (gimp-image-get-layers image)))
         ; They are: layer, device, count, total, percent and area.
         (figures (plug-in-tessera-count #:run-mode RUN-NONINTERACTIVE #:image image
                                         #:drawables (vector (vector-ref layers 0))
                                         #:target "none" #:color color #:tolerance 4)))
    (gimp-image-delete image)
    (list-ref figures 4)))

; Line art of each picture in a folder.  Returns how many were done.
(define (trace-folder input output)
  (car (plug-in-tessera-batch #:run-mode RUN-NONINTERACTIVE
                              #:filter "sobel" #:options "output=line-art smooth=1.5"
                              #:input input #:output output)))
