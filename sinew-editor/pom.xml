<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.sinew</groupId>
    <artifactId>sinew</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>sinew-editor</artifactId>
  <description>The editor: a local web server and its page</description>

  <dependencies>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-io</artifactId>
    </dependency>
    <dependency>
      <groupId>io.javalin</groupId>
      <artifactId>javalin</artifactId>
      <version>7.3.0</version>
    </dependency>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-testing</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Of three.js's 12 MB, the jar gets only what the page imports. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.webjars.npm</groupId>
                  <artifactId>three</artifactId>
                  <version>0.181.1</version>
                  <includes>
                    **/0.181.1/LICENSE, **/build/three.module.min.js, **/build/three.core.min.js,
                    **/jsm/controls/OrbitControls.js, **/jsm/controls/TransformControls.js,
                    **/jsm/loaders/GLTFLoader.js, **/jsm/loaders/DRACOLoader.js,
                    **/jsm/utils/BufferGeometryUtils.js, **/jsm/utils/SkeletonUtils.js,
                    **/jsm/libs/meshopt_decoder.module.js,
                    **/draco/gltf/draco_decoder.wasm, **/draco/gltf/draco_wasm_wrapper.js
                  </includes>
                  <fileMappers>
                    <fileMapper implementation="org.codehaus.plexus.components.io.filemappers.RegExpFileMapper">
                      <pattern>^.*0\.181\.1.</pattern>
                      <replacement>three/</replacement>
                    </fileMapper>
                  </fileMappers>
                  <outputDirectory>${project.build.outputDirectory}/dev/sinew/editor/page</outputDirectory>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
